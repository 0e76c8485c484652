import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../../log/data-folder';

/** Writes all of the file or none of it, and gives its path. */
export function writePrivately(folder: string, name: string, text: string): string {
  const path = join(folder, name);
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  writeFileAtomic.sync(path, text, { mode: PRIVATE_FILE });
  return path;
}

/** The stem, with a number if the folder has such a file already. */
export function freeName(folder: string, stem: string, extension: string): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    if (!existsSync(join(folder, name + extension))) return name;
  }
}

export function jsonLines(rows: readonly unknown[]): string {
  return rows.map((it) => `${JSON.stringify(it)}\n`).join('');
}
