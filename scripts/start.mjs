import { ensureDependencies } from './lib/dependencies.mjs';
import { buildPackage, VSIX } from './lib/packaging.mjs';
import { runScript } from './lib/script.mjs';

await runScript(async () => {
  await ensureDependencies();
  await buildPackage();
  // It imports packages, which a fresh clone has only now.
  const { openDemo } = await import('./lib/open-demo.mjs');
  await openDemo(VSIX);
});
