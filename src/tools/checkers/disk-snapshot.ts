import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { URI } from 'vscode-uri';

/** For each file's address, a stamp that changes when the file does. */
export type DiskSnapshot = ReadonlyMap<string, string>;

export interface DiskChange {
  uri: string;
  type: 'created' | 'changed' | 'deleted';
}

// Keeps a look at the disk to about a second, even if a home folder is open.
const MAX_ENTRIES = 20_000;

// Installed packages. The folder's own stamp shows that one came or went.
const PACKAGE_FOLDERS = new Set(['node_modules', 'site-packages']);
const SKIPPED_FOLDERS = /^(\.(?!venv$).*|__pycache__|target)$/;

/** Looks at the disk once. Unlike a watcher, this costs nothing between checks and is never late. */
export async function takeSnapshot(folders: readonly string[]): Promise<DiskSnapshot> {
  const snapshot = new Map<string, string>();
  const queue = [...folders];
  for (const folder of queue) {
    if (snapshot.size + queue.length >= MAX_ENTRIES) break;
    const paths: string[] = [];
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (!entry.isDirectory() || PACKAGE_FOLDERS.has(entry.name)) paths.push(path);
      else if (!SKIPPED_FOLDERS.test(entry.name)) queue.push(path);
    }
    const stamps = await Promise.all(paths.map(stampOf));
    paths.forEach((path, index) => snapshot.set(URI.file(path).toString(), stamps[index] ?? ''));
  }
  return snapshot;
}

export function changesBetween(before: DiskSnapshot, after: DiskSnapshot): DiskChange[] {
  const changes: DiskChange[] = [];
  for (const [uri, stamp] of after) {
    if (!before.has(uri)) changes.push({ uri, type: 'created' });
    else if (before.get(uri) !== stamp) changes.push({ uri, type: 'changed' });
  }
  for (const uri of before.keys()) {
    if (!after.has(uri)) changes.push({ uri, type: 'deleted' });
  }
  return changes;
}

async function stampOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  return stats ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : '';
}
