import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { gitIn } from '../git/run';
import type { Workspace } from '../workspace';

const MANIFESTS = 'package.json pnpm-workspace.yaml pyproject.toml Cargo.toml go.work go.mod';

/** What to copy: one package of a monorepo cannot run without the repository around it. */
export async function projectRoot(folder: string, workspace: Workspace): Promise<string> {
  let root = folder;
  for (let at = folder; !existsSync(join(at, '.git'));) {
    at = dirname(at);
    if (at === dirname(at) || at === homedir()) return folder;
    const above = at;
    if (MANIFESTS.split(' ').some((name) => existsSync(join(above, name)))) root = at;
  }
  if (root === folder) return folder;
  // A folder that the repository ignores only happens to lie in it.
  const files = await gitIn(folder, () => workspace.trusted())([
    'ls-files',
    '-zco',
    '--exclude-standard',
  ]);
  return files?.length ? root : folder;
}
