import { join } from 'node:path';
import { ensureDependencies } from './lib/dependencies.mjs';
import { runVisibly } from './lib/programs.mjs';
import { ROOT, runScript } from './lib/script.mjs';

/** Those that measure speed and need no data. */
const BENCHMARKS = ['logs.mjs', 'sleep.mjs'];

await runScript(async () => {
  await ensureDependencies();
  for (const name of BENCHMARKS) {
    // A missed target has been printed, and the other figures are still wanted.
    await runVisibly([process.execPath, join(ROOT, 'bench', name)]).catch(() => {
      process.exitCode = 1;
    });
  }
});
