import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FolderBusy, openShadow, sweepShadows } from '../../../src/tools/shadow';
import { FakeWorkspace } from '../support/fake-workspace';
import { ScratchRepository, scratchFolder } from '../support/scratch-repository';
import { snapshot } from '../support/sleep';

const abort = new AbortController().signal;

function project(files) {
  const repository = new ScratchRepository(files);
  const workspace = new FakeWorkspace([repository.root]);
  const shadows = join(scratchFolder(), 'shadows');
  const open = (options = {}) =>
    openShadow({ workspace, folder: repository.root, shadows, abort, ...options });
  return { repository, workspace, shadows, open };
}

const read = (shadow, path) => fs.readFileSync(join(shadow.cwd, path), 'utf8');
const names = (shadow) => fs.readdirSync(shadow.cwd).sort();

test('holds unsaved buffers and untracked files, for the owner only, without git too', async () => {
  const { repository, workspace, shadows, open } = project({ a: '\uFEFFsaved' });
  fs.rmSync(repository.path('.git'), { recursive: true });
  repository.write({ b: 'new' });
  workspace.open(repository.uri('a'), 'unsaved');
  const shadow = await open();
  expect([read(shadow, 'a'), read(shadow, 'b')]).toEqual(['\uFEFFunsaved', 'new']);
  for (const path of [shadows, shadow.cwd, join(shadow.cwd, 'b')]) {
    expect(fs.statSync(path).mode & 0o077).toBe(0);
  }
});

test('a refresh writes only what changed, and undoes what a command did', async () => {
  const { repository, open } = project({ same: '1', edited: '1', spoilt: '1', 'd/gone': '1' });
  const first = await open();
  const { ctimeMs } = fs.statSync(join(first.cwd, 'same'));
  await first.run('echo 2 > spoilt; mkdir litter', abort);
  await first.close('keep');
  fs.rmSync(repository.path('d'), { recursive: true });
  repository.write({ edited: '2', d: 'a file now' });
  const second = await open();
  expect(names(second)).toEqual(['d', 'edited', 'same', 'spoilt']);
  expect(['d', 'edited', 'spoilt'].map((it) => read(second, it))).toEqual(['a file now', '2', '1']);
  expect(fs.statSync(join(second.cwd, 'same')).ctimeMs).toBe(ctimeMs);
});

test('caches, links and absolute paths lead no write back to the tree', async () => {
  const { repository, open } = project({ 'data/a': '1', '.gitignore': 'node_modules' });
  repository.write({ 'node_modules/.cache/x': '1', 'node_modules/.vite/x': '1' });
  fs.symlinkSync(repository.path('data'), repository.path('absolute'));
  fs.symlinkSync('..', repository.path('above'));
  const before = snapshot(repository.root);
  const shadow = await open();
  const caches = 'mkdir node_modules/.cache node_modules/.vite && echo 2 > node_modules/.cache/x';
  const result = await shadow.run(
    `${caches} && echo 2 > absolute/a && touch "${repository.root}/b"`,
    abort,
  );
  expect([result.exitCode, read(shadow, 'data/a')]).toEqual([0, '2\n']);
  expect(names(shadow)).not.toContain('above');
  await shadow.close('remove');
  expect(snapshot(repository.root)).toEqual(before);
});

test('an overlay is never written through a link that a command made', async () => {
  const { repository, open } = project({ 'd/a': '1' });
  const shadow = await open();
  await shadow.run('rm -r d; ln -s "$LULL_SOURCE/d" d', abort);
  await shadow.show(new Map([['d/a', { bytes: Buffer.from('2'), mode: 'file' }]]), abort);
  expect([read(shadow, 'd/a'), fs.readFileSync(repository.path('d/a'), 'utf8')]).toEqual([
    '2',
    '1',
  ]);
});

test("dependencies are borrowed, and a monorepo's own packages resolve to the copy", async () => {
  const { repository, workspace, open } = project({
    'package.json': '{}',
    '.gitignore': 'node_modules',
    'packages/lib/index.js': 'module.exports = "saved"',
    'packages/app/index.js': `console.log(require('@own/lib'), require('dep'))`,
  });
  repository.write({ 'node_modules/dep/index.js': 'module.exports = __dirname' });
  fs.mkdirSync(repository.path('node_modules/@own'));
  fs.symlinkSync('../../packages/lib', repository.path('node_modules/@own/lib'));
  workspace.open(repository.uri('packages/lib/index.js'), 'module.exports = "unsaved"');
  const shadow = await open({ folder: repository.path('packages/app') });
  expect((await shadow.run('node .', abort)).output).toBe(
    `unsaved ${repository.path('node_modules/dep')}\n`,
  );
});

test.each(['inside', 'outside'])(
  'an editable install in an environment %s the tree resolves to the copy',
  async (where) => {
    const { repository, workspace, open } = project({ 'src/own.py': 'x = "saved"' });
    const environment = join(where === 'inside' ? repository.root : scratchFolder(), '.venv');
    execFileSync('python3', ['-m', 'venv', '--without-pip', environment]);
    const lib = join(environment, 'lib');
    const packages = join(lib, fs.readdirSync(lib)[0], 'site-packages');
    fs.writeFileSync(join(packages, '__editable__.own.pth'), `${repository.path('src')}\n`);
    fs.mkdirSync(join(packages, 'dep'));
    fs.writeFileSync(join(packages, 'dep/__init__.py'), 'x = "dep"');
    workspace.open(repository.uri('src/own.py'), 'x = "unsaved"');
    const before = [snapshot(repository.root), snapshot(environment)];
    const command = `"${environment}/bin/python3" -c "import own, dep; print(own.x, dep.x)"`;
    expect((await (await open()).run(command, abort)).output).toBe('unsaved dep\n');
    expect([snapshot(repository.root), snapshot(environment)]).toEqual(before);
  },
);

test('only one of those who come at once gets a folder', async () => {
  const { open } = project({ a: '' });
  const results = await Promise.allSettled([open(), open(), open()]);
  const refusals = results.filter((it) => it.reason instanceof FolderBusy);
  expect(refusals).toHaveLength(2);
  await results.find((it) => it.value).value.close('keep');
  expect(names(await open())).toEqual(['a']);
});

test('over the limit, ignored files go first, and then the folder is refused', async () => {
  const { repository, open } = project({ '.gitignore': 'data' });
  repository.write({ 'data/big': 'x'.repeat(500) });
  const limit = { bytes: 100, files: 10 };
  const shadow = await open({ limit });
  expect([names(shadow), shadow.omissions.length]).toEqual([['.gitignore'], 1]);
  await shadow.close('keep');
  repository.write({ big: 'x'.repeat(500) });
  await expect(open({ limit })).rejects.toThrow(/too large to copy.*10 files/);
});

test('a data folder inside the tree is refused', async () => {
  const { repository, open } = project({ a: '' });
  await expect(open({ shadows: repository.path('.lull/shadows') })).rejects.toThrow(/LULL_HOME/);
});

test('a sweep removes a copy that has long been unused, but never one in use', async () => {
  const { shadows, open } = project({ a: '' });
  const nextMonth = Date.now() + 30 * 86_400_000;
  const shadow = await open();
  await sweepShadows(shadows, nextMonth);
  await shadow.close('keep');
  await sweepShadows(shadows);
  expect(fs.existsSync(shadow.cwd)).toBe(true);
  await sweepShadows(shadows, nextMonth);
  expect(fs.readdirSync(shadows)).toEqual(['locks']);
});
