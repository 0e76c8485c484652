// Installs the command line from a tarball and from a git URL, and uses each from an empty folder.
// The git URL gives the last commit. Both go to a temporary prefix, never to the user's own.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cleanEnv, createScratch } from './lib/profile.mjs';
import { findOnPath, IS_WINDOWS, run } from './lib/programs.mjs';
import { readJson, ROOT, runScript } from './lib/script.mjs';

const SOURCES = {
  'npm pack': async (folder) => {
    await npm(['pack', '--pack-destination', folder], ROOT);
    return join(folder, `lull-${readJson('package.json').version}.tgz`);
  },
  'git URL': () => `git+${pathToFileURL(ROOT).href}`,
};

await runScript(async () => {
  for (const [name, sourceIn] of Object.entries(SOURCES)) {
    const scratch = createScratch();
    try {
      const start = performance.now();
      const prefix = join(scratch, 'prefix');
      await npm(['install', '--global', '--prefix', prefix, await sourceIn(scratch)], scratch);
      const installed = performance.now();
      await useInstalled(prefix, scratch);
      const [installing, using] = [installed - start, performance.now() - installed].map(seconds);
      console.log(`${name}: passed. Installed in ${installing}, used in ${using}.`);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
});

async function useInstalled(prefix, scratch) {
  const program = join(prefix, IS_WINDOWS ? 'lull.cmd' : 'bin/lull');
  const home = join(prefix, IS_WINDOWS ? '' : 'lib', 'node_modules', 'lull');
  const cwd = join(scratch, 'an empty folder');
  mkdirSync(cwd);
  const env = { ...cleanEnv(), LULL_HOME: join(scratch, 'data') };
  const lull = (words, ...more) => run([program, ...words.split(' '), ...more], { cwd, env });
  const read = (path) => readFileSync(join(cwd, path), 'utf8');

  for (const folder of ['prompts', 'scenarios', 'examples/studies', 'examples/analysis']) {
    assert.deepEqual(filesIn(join(home, folder)), filesIn(join(ROOT, folder)));
  }
  for (const file of ['media/study.schema.json', 'dist/THIRD-PARTY-NOTICES.txt']) {
    assert.ok(existsSync(join(home, file)), `The package lacks ${file}.`);
  }
  assert.equal(JSON.parse(await lull('doctor --json')).ok, true);
  await lull('study check', join(home, 'examples', 'studies', 'lab'));
  await lull('study init');
  await lull('study dry-run study.yaml --participants 2 --out trial');
  assert.equal(readdirSync(join(cwd, 'trial')).length, 2);
  await lull('report trial --out report.html');
  assert.match(read('report.html'), /my-study/);
  await lull('export trial --out tables');
  assert.match(read('tables/participants.csv'), /P002/);
  await lull('gym run --scenario split-the-bill --persona reviewer --out gym');
  assert.match(read('gym/results.json'), /split-the-bill/);
}

function npm(args, cwd) {
  return run([findOnPath('npm')[0] ?? 'npm', ...args, '--no-audit', '--no-fund'], { cwd });
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true }).sort();
}

function seconds(ms) {
  return `${Math.round(ms / 1000)} s`;
}
