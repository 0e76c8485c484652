import { readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { codeOf } from '../../contract/bad-input';
import { pathBelow } from '../git/disk';
import { movePaths } from '../move-paths';

/** What is to stand at one path of the copy. A `file` is copied from the same path of the tree. */
export type Entry =
  | { type: 'folder' }
  | { type: 'file'; stamp: string }
  | { type: 'link'; target: string }
  | { type: 'bytes'; bytes: Buffer; executable: boolean };

/** Entries by their path from the root, with `/`. A folder comes before what it holds. */
export type Plan = Map<string, Entry>;

/** Real paths of the user's tree and of its copy. */
export interface Roots {
  source: string;
  copy: string;
  /** The tree as the user names it, through a link such as /tmp on macOS. */
  alias?: string;
}

/** Never copied. What a command leaves under these names in the copy is kept, as it saves time. */
export const CACHES = new Set(
  '__pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .next .turbo .gradle'.split(' '),
);

/** Marks a folder as a cache, as Cargo does with `target`. */
export const CACHE_TAG = 'CACHEDIR.TAG';

/** Differs after any write, also one that puts the modification time back. */
export function stampOf({ size, mtimeMs, ctimeMs }: Stats): string {
  // Small whole numbers are much quicker to spell than fractions. The first counts 1,000 s.
  const micros = (ms: number): number => ((ms - Math.floor(ms / 1e6) * 1e6) * 1000) | 0;
  return [(ctimeMs / 1e6) | 0, micros(ctimeMs), micros(mtimeMs), size].join(':');
}

/** For a link that stands in the tree. Windows has links to folders only, so a file is copied. */
export function ownLinkEntry(roots: Roots, path: string): Entry | undefined {
  const link = join(roots.source, path);
  const stats = process.platform === 'win32' && statSync(link, { throwIfNoEntry: false });
  if (stats && stats.isFile()) return { type: 'file', stamp: stampOf(stats) };
  return linkEntry(roots, path, readlinkSync(link));
}

/** The copy's version of a link, which never leads into the user's tree, nor to a folder above it. */
export function linkEntry(roots: Roots, path: string, text: string): Entry | undefined {
  const link = join(roots.source, path);
  const target = realOrNearest(resolve(realOrNearest(dirname(link)), text));
  const inner = pathBelow(roots.source, target);
  if (inner !== undefined) return { type: 'link', target: join(roots.copy, inner) };
  return pathBelow(target, roots.source) === undefined ? { type: 'link', target } : undefined;
}

/** Resolves the links in as much of a path as exists. */
export function realOrNearest(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realOrNearest(parent), path.slice(parent.length));
  }
}

/** Makes a text name the copy wherever it names the tree. */
export function redirect(text: string, { source, alias, copy }: Roots): string {
  return movePaths(text, [source, alias ?? source], copy);
}

/** Whether a file went away, or is closed to this user. */
export function isUnreadable(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'EBUSY'].includes(codeOf(error));
}
