import { spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { IS_WINDOWS, start } from './programs.mjs';

// VS Code gives extensions 5 s to shut down.
const GRACE_MS = 8000;
// No event tells when the last member of a group has gone.
const GONE_POLL_MS = 50;
// Enough to show why a program failed.
const KEPT_OUTPUT_CHARS = 20_000;

/** Starts a program so that it can be ended with all that it starts, at the latest on exit. */
export function startGroup(command, env) {
  const child = start(command, { env, detached: !IS_WINDOWS, stdio: ['ignore', 'pipe', 'pipe'] });
  const streams = [child.stdout, child.stderr];
  let output = '';
  const record = (text) => (output = (output + text).slice(-KEPT_OUTPUT_CHARS));
  for (const stream of streams) stream.setEncoding('utf8').on('data', record);

  const ended = new Promise((done) => {
    child.on('exit', (code, signal) => done(code ?? signal));
    child.on('error', (error) => done(error.message));
  });
  const kill = () => signalGroup(child, 'SIGKILL');
  process.on('exit', kill);

  return {
    pid: child.pid,
    /** Resolves to the exit status, or to the signal or the error that ended it. */
    ended,
    output: () => output,

    /** Gives the match; null if the program ends or the time runs out first. */
    waitForOutput(pattern, limitMs) {
      const matched = new Promise((done) => {
        const look = () => pattern.test(output) && done();
        for (const stream of streams) stream.on('data', look);
        look();
      });
      const late = delay(limitMs, undefined, { ref: false });
      return Promise.race([matched, ended, late]).then(() => pattern.exec(output));
    },

    async stop() {
      signalGroup(child, 'SIGTERM');
      const deadline = performance.now() + GRACE_MS;
      while (signalGroup(child, 0) && performance.now() < deadline) await delay(GONE_POLL_MS);
      kill();
      process.off('exit', kill);
      await ended;
      for (const stream of streams) stream.destroy();
    },
  };
}

/** Gives whether any of the group was left. Signal 0 only asks. */
function signalGroup(child, signal) {
  if (child.pid === undefined) return false;
  if (IS_WINDOWS) {
    const isRunning = child.exitCode === null && child.signalCode === null;
    const force = signal === 'SIGKILL' ? ['/F'] : [];
    if (isRunning && signal !== 0) spawnSync('taskkill', ['/PID', `${child.pid}`, '/T', ...force]);
    return isRunning;
  }
  try {
    return process.kill(-child.pid, signal);
  } catch {
    return false;
  }
}
