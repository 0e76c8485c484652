import { ensureDependencies } from './lib/dependencies.mjs';
import { buildPackage } from './lib/packaging.mjs';
import { packageProgram, runVisibly } from './lib/programs.mjs';
import { runScript, SetupError } from './lib/script.mjs';

const vitest = (project) => runVisibly([...packageProgram('vitest'), 'run', '--project', project]);

const STAGES = [
  { name: 'ESLint', run: () => runVisibly([...packageProgram('eslint'), '--max-warnings=0', '.']) },
  { name: 'Prettier', run: () => runVisibly([...packageProgram('prettier'), '--check', '.']) },
  { name: 'Types', run: () => runVisibly(packageProgram('typescript', 'tsc')) },
  { name: 'Unit tests', run: () => vitest('unit') },
  { name: 'Package', run: buildPackage },
  { name: 'Editor tests', needs: 'Package', run: testInEditor },
];

await runScript(async () => {
  await ensureDependencies();
  // A failure does not end the run, so that one run shows all that is wrong.
  const results = new Map();
  for (const stage of STAGES) {
    const canRun = !stage.needs || results.get(stage.needs) === 'passed';
    results.set(stage.name, canRun ? await attempt(stage) : 'not run');
  }
  console.log();
  for (const [name, result] of results) console.log(`${name.padEnd(14)}${result}`);
  if ([...results.values()].some((result) => result !== 'passed')) process.exitCode = 1;
});

async function attempt({ name, run }) {
  console.log(`\n== ${name}`);
  try {
    await run();
    return 'passed';
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error);
    return 'FAILED';
  }
}

async function testInEditor() {
  // Fetched here, a slow download does not count against a test's time limit.
  const { findEditor, FOR_TESTS } = await import('./lib/find-editor.mjs');
  console.log(`Using ${(await findEditor(FOR_TESTS)).name}.`);
  await vitest('editor');
}
