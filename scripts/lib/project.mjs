import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findOnPath, run } from './programs.mjs';
import { SetupError } from './script.mjs';

/** Commits work the same whatever the user's own git configuration says. */
const GIT_CONFIG = {
  'user.name': 'Lull demo',
  'user.email': 'demo@example.invalid',
  'commit.gpgsign': 'false',
  'core.autocrlf': 'false',
  'core.hooksPath': '.git/hooks',
};

/** Writes `{relative path: content}` below a folder. */
export function writeFiles(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** Makes a folder a git repository with these commits, each `{message, files, date?}`. */
export async function createRepository(folder, commits) {
  if (findOnPath('git').length === 0) throw new SetupError('Install git, and put it on PATH.');
  mkdirSync(folder, { recursive: true });
  await git(folder, ['-c', 'init.defaultBranch=main', 'init', '--template=']);
  for (const entry of Object.entries(GIT_CONFIG)) await git(folder, ['config', ...entry]);
  for (const { message, files, date = new Date() } of commits) {
    writeFiles(folder, files);
    await git(folder, ['add', '--all']);
    await git(folder, ['commit', '--allow-empty', '--message', message], {
      GIT_AUTHOR_DATE: date.toISOString(),
      GIT_COMMITTER_DATE: date.toISOString(),
    });
  }
}

/** Runs git in a folder and gives its output. */
export function git(folder, args, env = {}) {
  // Inside a hook, git's own variables would point at the repository that ran the hook.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  return run(['git', ...args], { cwd: folder, env: { ...Object.fromEntries(inherited), ...env } });
}
