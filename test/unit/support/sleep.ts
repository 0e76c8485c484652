import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, vi } from 'vitest';

/** Every path below a folder, with its bytes, mode and modification time. */
export function snapshot(folder: string, into: Record<string, string> = {}) {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) snapshot(path, into);
    const content = stats.isFile()
      ? readFileSync(path)
      : stats.isDirectory()
        ? ''
        : readlinkSync(path);
    into[path] =
      `${stats.mode} ${stats.mtimeMs} ${createHash('sha1').update(content).digest('hex')}`;
  }
  return into;
}

/** A zombie has ended, and only waits for its parent to notice. */
export function isRunning(pid: number) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout;
  return /^\s*[^Z\s]/.test(state);
}

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 40_000, interval: 20 });

/** A script that hangs with a child, and a daemon that has left it. All ignore SIGTERM. */
export const hangingTree = (pidFile: string) => `
  const { spawn } = require('child_process');
  const role = process.argv[2];
  const start = (role, detached) => spawn(process.execPath, [__filename, role], { detached, stdio: 'ignore' });
  if (role === 'launcher') start('daemon', true).unref();
  else {
    if (!role) { start('child', true); start('launcher', false); }
    process.on('SIGTERM', () => {});
    require('fs').appendFileSync(${JSON.stringify(pidFile)}, process.pid + '\\n');
    setTimeout(() => {}, 90000);
  }`;

export async function pidsOfTree(pidFile: string) {
  const read = () => (existsSync(pidFile) ? readFileSync(pidFile, 'utf8').trim().split('\n') : []);
  await until(() => expect(read()).toHaveLength(3));
  const pids = read().map(Number);
  expect(pids.filter(isRunning)).toEqual(pids);
  return pids;
}

export const allEnded = (pids: number[]) => until(() => expect(pids.filter(isRunning)).toEqual([]));
