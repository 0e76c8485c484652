import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeFiles } from '../../../scripts/lib/project.mjs';
import { proposeCommand, runCommand } from '../../../src/tools/run';
import { ScratchRepository, scratchFolder } from '../support/scratch-repository';
import { allEnded, hangingTree, pidsOfTree } from '../support/sleep';

const run = (command, options = {}) =>
  runCommand({ command, cwd: scratchFolder(), abort: new AbortController().signal, ...options });

test('gives the exit code and both streams in order, without colours', async () => {
  const result = await run(`printf '\\033[31mred\\033[0m '; echo bad >&2; exit 3`);
  expect(result).toMatchObject({ end: 'exited', exitCode: 3, output: 'red bad\n' });
});

test('runs at the lowest priority', async () => {
  expect((await run(`node -p "os.getPriority()"`)).output).toBe('19\n');
});

test('a command that reads its input does not wait for it', async () => {
  expect(await run('cat')).toMatchObject({ end: 'exited', exitCode: 0 });
});

test('cuts off a hang', async () => {
  expect(await run('sleep 90', { timeoutMs: 200 })).toMatchObject({
    end: 'timed-out',
    exitCode: null,
  });
});

test('cuts off a flood', async () => {
  const { end, output } = await run('yes', { maxOutputBytes: 5000 });
  expect([end, output.length]).toEqual(['flooded', 5000]);
});

test('ends what a finished command left running', async () => {
  await allEnded([Number((await run('sleep 90 & echo $!')).output)]);
});

test('an abort ends the whole tree, daemons too', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'tree.js'), hangingTree(join(cwd, 'pids')));
  const controller = new AbortController();
  const running = run('node tree.js', { cwd, abort: controller.signal });
  const pids = await pidsOfTree(join(cwd, 'pids'));
  controller.abort();
  await expect(running).rejects.toThrow(/abort/);
  await allEnded(pids);
});

test('an abort before the command has started settles too', async () => {
  const controller = new AbortController();
  const running = run('sleep 90', { abort: controller.signal });
  controller.abort();
  await expect(running).rejects.toThrow(/abort/);
});

test('a missing folder is named as a failure to run', async () => {
  await expect(run('true', { cwd: join(scratchFolder(), 'gone') })).rejects.toThrow(
    /could not be run/,
  );
});

test('git finds no repository, neither by a variable nor above the folder', async () => {
  const repository = new ScratchRepository({ 'inner/a': '' });
  vi.stubEnv('GIT_DIR', repository.path('.git'));
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await run('git rev-parse HEAD', { cwd: repository.path('inner') })).exitCode).toBe(128);
});

const scripts = (test) => JSON.stringify({ scripts: { test } });

test.each([
  [{ 'package.json': `\uFEFF${scripts('vitest')}` }, 'npm test'],
  [{ 'package.json': scripts('jest'), 'pnpm-lock.yaml': '' }, 'pnpm test'],
  [{ 'package.json': scripts('echo "Error: no test specified" && exit 1') }, undefined],
  [{ 'package.json': '{', 'go.mod': '' }, 'go test ./...'],
  [{ 'pyproject.toml': '' }, 'python3 -m pytest'],
  [{ 'pytest.ini': '', '.venv/bin/python': '' }, '.venv/bin/python -m pytest'],
  [
    { 'pytest.ini': '', '.venv/pyvenv.cfg': '', 'venv/bin/python': '' },
    'venv/bin/python -m pytest',
  ],
  [{ 'pytest.ini': '', '.venv/Scripts/python.exe': '' }, 'python3 -m pytest'],
  [{ 'Cargo.toml': '' }, 'cargo test'],
  [{ Makefile: 'test := 1\nall check: x\n' }, 'make check'],
  [{ Makefile: 'all:\n' }, undefined],
])('proposes for %j the command %s', async (files, command) => {
  const folder = scratchFolder();
  writeFiles(folder, files);
  expect((await proposeCommand(folder))?.command).toBe(command);
});
