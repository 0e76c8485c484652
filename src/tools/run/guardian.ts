/**
 * The program that stands between Lull and a command. It ends the command's tree when the command
 * exits or the channel to Lull closes, and the system closes that however Lull dies.
 * It is text, so that every bundle carries it and none needs a file beside it.
 */
export const GUARDIAN = String.raw`
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const windows = process.platform === 'win32';
const attempt = (action) => { try { return action(); } catch {} };
let child, mark, taskkill;

function linuxProcess(pid) {
  const stat = fs.readFileSync('/proc/' + pid + '/stat', 'latin1');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { pid: +pid, parent: +fields[1], group: +fields[2], nice: +fields[16], start: +fields[19] };
}

function processes() {
  if (process.platform !== 'linux') {
    const table = spawnSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' }).stdout;
    return (table ?? '').trim().split('\n').map((line) => {
      const [pid, parent, group] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, group };
    });
  }
  const since = linuxProcess(process.pid).start;
  return fs.readdirSync('/proc').filter(Number)
    .map((pid) => attempt(() => linuxProcess(pid)))
    .filter((it) => it && it.start >= since);
}

// A daemon has left both the group and its parent, but still has the priority and the mark.
const isMarked = (it) =>
  it.nice === 19 && attempt(() => fs.readFileSync('/proc/' + it.pid + '/environ').includes(mark));

function killTree() {
  if (windows) {
    if (child.exitCode === null) spawnSync(taskkill, ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  // All are frozen before any is killed, so that none forks or loses its parent unseen.
  attempt(() => process.kill(-child.pid, 'SIGSTOP'));
  const tree = new Set();
  for (let known = -1; known < tree.size; ) {
    known = tree.size;
    for (const it of attempt(processes) ?? []) {
      if (tree.has(it.pid) || !(it.group === child.pid || tree.has(it.parent) || isMarked(it))) continue;
      tree.add(it.pid);
      attempt(() => process.kill(it.pid, 'SIGSTOP'));
    }
  }
  for (const pid of [-child.pid, ...tree]) attempt(() => process.kill(pid, 'SIGKILL'));
}

function finish(report) {
  if (child?.pid) killTree();
  child = undefined;
  if (report && process.connected) process.send(report, () => process.exit());
  else process.exit();
}

for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.on(event, () => finish());
process.once('message', (request) => {
  const { command, cwd, env, id } = request;
  taskkill = request.taskkill;
  mark = 'LULL_RUN=' + id;
  const options = { cwd, env: { ...env, LULL_RUN: id }, stdio: ['ignore', 1, 1], windowsHide: true };
  child = windows
    ? spawn(command, { ...options, shell: true })
    : spawn('/bin/sh', ['-c', 'command -p nice -n 19 /bin/sh -c "$0"', command], { ...options, detached: true });
  child.on('error', (error) => finish({ error: error.message }));
  child.on('exit', (code, signal) => finish({ exitCode: code ?? 128 + os.constants.signals[signal] }));
  if (!child.pid) return;
  process.send({ pid: child.pid }, () => {});
  if (windows) attempt(() => os.setPriority(child.pid, os.constants.priority.PRIORITY_LOW));
  // Linux may share the processor between sessions first, whatever their processes' priority.
  // This gives the session a quarter of a share. At 19, a busy machine makes any test look hung.
  else attempt(() => fs.writeFileSync('/proc/' + child.pid + '/autogroup', '6'));
});
`;
