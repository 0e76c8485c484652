import { execFile } from 'node:child_process';
import { dirname, resolve as absolute } from 'node:path';

/** Gives git's output, or undefined if git is missing, refuses, or passes a limit. */
export type RunGit = (args: readonly string[], input?: string) => Promise<Buffer | undefined>;

/** Enough for the status of several hundred thousand files. */
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
/** A repository on a dead network drive must not hold up the other skills. */
const TIMEOUT_MS = 20_000;

// Porcelain `git diff` is never run: it rewrites the index even with optional locks off.
const READ_ONLY = [
  '--no-pager',
  '--literal-pathspecs',
  // The file monitor would start a daemon, and a partial clone would fetch what it lacks.
  ...['-c', 'core.fsmonitor=false'],
  ...['-c', 'protocol.allow=never'],
];

/** Set inside a git hook, these would point every call at another repository. */
const REDIRECTING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|\w+_PATHSPECS)$/;

export function gitIn(root: string, trusted: () => boolean): RunGit {
  return (args, input) =>
    new Promise((resolve) => {
      if (!trusted()) {
        resolve(undefined);
        return;
      }
      const inherited = Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name));
      const child = execFile(
        'git',
        ['-C', absolute(root), ...READ_ONLY, ...args],
        {
          env: {
            ...Object.fromEntries(inherited),
            GIT_OPTIONAL_LOCKS: '0',
            GIT_NO_LAZY_FETCH: '1',
          },
          // Windows looks for a git.exe here first, so it must not be the project.
          cwd: dirname(process.execPath),
          encoding: 'buffer',
          maxBuffer: MAX_OUTPUT_BYTES,
          timeout: TIMEOUT_MS,
          windowsHide: true,
        },
        (error, output) => resolve(error ? undefined : output),
      );
      // A git that ends early closes the pipe, and the callback already reports that.
      child.stdin?.on('error', () => undefined).end(input);
    });
}
