// Opens real exports with pandas, DuckDB and R. R is the system's; Python gets a virtual environment.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDependencies } from './lib/dependencies.mjs';
import { cacheFolder } from './lib/profile.mjs';
import { findOnPath, IS_WINDOWS, packageProgram, run, runVisibly } from './lib/programs.mjs';
import { ROOT, runScript, SetupError } from './lib/script.mjs';

const INSTALL_R =
  'Install R with jsonlite and clubSandwich. On Debian: apt-get install r-base-core r-cran-jsonlite r-cran-clubsandwich';

await runScript(async () => {
  await ensureDependencies();
  const rscript = process.env.LULL_RSCRIPT || findOnPath('Rscript')[0];
  if (!rscript) throw new SetupError(INSTALL_R);
  await run([rscript, '-e', 'library(jsonlite); library(clubSandwich)']).catch(() => {
    throw new SetupError(INSTALL_R);
  });
  const python = process.env.LULL_PYTHON || (await installPython());
  const env = { ...process.env, LULL_RSCRIPT: rscript, LULL_PYTHON: python };
  const vitest = [...packageProgram('vitest'), 'run', '--project', 'exports'];
  await run([...vitest, ...process.argv.slice(2)], { cwd: ROOT, stdio: 'inherit', env });
});

async function installPython() {
  const folder = join(cacheFolder(), 'python-exports');
  const python = join(folder, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) {
    const [system] = findOnPath('python3', 'python');
    if (!system) throw new SetupError('Install Python 3.');
    console.log(`Installing pandas, pyarrow and DuckDB into ${folder}.`);
    await runVisibly([system, '-m', 'venv', folder]);
  }
  const requirements = join(ROOT, 'examples', 'analysis', 'requirements.txt');
  await run([python, '-m', 'pip', 'install', '--quiet', '--no-compile', '-r', requirements]);
  return python;
}
