import { chmod, lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf } from '../../contract/bad-input';
import { PRIVATE_FOLDER } from '../../contract/data-folder';

/** Windows keeps a file for a moment after the end of a process that had it open. */
const OPTIONS = { recursive: true, force: true, maxRetries: 5 };

/** Removes links, not what they lead to. */
export async function removeTree(path: string): Promise<void> {
  try {
    await rm(path, OPTIONS);
  } catch (error) {
    if (!['EACCES', 'EPERM'].includes(codeOf(error))) throw error;
    await unlockFolders(path);
    await rm(path, OPTIONS);
  }
}

/** A test may leave a folder read-only. */
async function unlockFolders(path: string): Promise<void> {
  if (!(await lstat(path).catch(() => undefined))?.isDirectory()) return;
  await chmod(path, PRIVATE_FOLDER);
  for (const name of await readdir(path)) await unlockFolders(join(path, name));
}
