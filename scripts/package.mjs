import { ensureDependencies } from './lib/dependencies.mjs';
import { buildPackage } from './lib/packaging.mjs';
import { runScript } from './lib/script.mjs';

await runScript(async () => {
  await ensureDependencies();
  await buildPackage();
});
