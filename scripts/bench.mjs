import { join } from 'node:path';
import { ensureDependencies } from './lib/dependencies.mjs';
import { runVisibly } from './lib/programs.mjs';
import { ROOT, runScript, SetupError } from './lib/script.mjs';

/** Those of bench/ that measure speed and need no data. `npm run bench -- logs sleep` runs two. */
const BENCHMARKS = ['editor', 'engine-start', 'engine-memory', 'logs', 'sleep'];

await runScript(async () => {
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !BENCHMARKS.includes(name));
  if (unknown !== undefined) {
    throw new SetupError(`There is no benchmark "${unknown}". Use ${BENCHMARKS.join(', ')}.`);
  }
  await ensureDependencies();
  for (const name of named.length > 0 ? named : BENCHMARKS) {
    console.log(`\nbench/${name}.mjs`);
    // A missed target has been printed, and the other figures are still wanted.
    await runVisibly([process.execPath, join(ROOT, 'bench', `${name}.mjs`)]).catch(() => {
      process.exitCode = 1;
    });
  }
});
