import { type Dirent, existsSync, lstatSync, readdirSync } from 'node:fs';
import { sep } from 'node:path';
import { planEnvironment, planNodeModules } from './dependencies';
import { CACHE_TAG, CACHES, isUnreadable, ownLinkEntry, stampOf } from './entry';
import type { Plan, Roots } from './entry';
import { pacer } from './pace';

export interface SizeLimit {
  bytes: number;
  files: number;
}

/** More than this cannot be copied in a short absence. Dependencies and caches do not count. */
export const DEFAULT_SIZE_LIMIT: SizeLimit = { bytes: 1024 ** 3, files: 200_000 };

export interface Survey {
  plan: Plan;
  unreadable: string[];
}

export interface SurveyOptions {
  limit: SizeLimit;
  /** Paths to leave out, unless they are dependencies. */
  without: ReadonlySet<string>;
  abort: AbortSignal;
}

const HISTORIES = new Set(['.git', '.hg', '.svn', '.jj']);

/** Plans the copy of a tree. Undefined as soon as it passes the limit. */
export async function survey(roots: Roots, options: SurveyOptions): Promise<Survey | undefined> {
  const { limit, without } = options;
  const pace = pacer(options.abort);
  const plan: Plan = new Map();
  const unreadable: string[] = [];
  const folders = [''];
  const size = { bytes: 0, files: 0 };

  const visit = (child: Dirent, path: string): void => {
    if (HISTORIES.has(child.name)) return;
    const source = roots.source + sep + path;
    if (child.isFile()) {
      if (without.has(path)) return;
      const stats = lstatSync(source);
      size.bytes += stats.size;
      size.files++;
      plan.set(path, { type: 'file', stamp: stampOf(stats) });
    } else if (child.name === 'node_modules') {
      planNodeModules(plan, roots, path);
    } else if (CACHES.has(child.name)) {
      return;
    } else if (existsSync(`${source}/pyvenv.cfg`)) {
      planEnvironment(plan, roots, path);
    } else if (child.isSymbolicLink()) {
      const link = ownLinkEntry(roots, path);
      if (link) plan.set(path, link);
    } else if (child.isDirectory() && !without.has(path) && !existsSync(`${source}/${CACHE_TAG}`)) {
      plan.set(path, { type: 'folder' });
      folders.push(`${path}/`);
    }
  };
  const orSkip = <T>(path: string, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (path === '' || !isUnreadable(error)) throw error;
      unreadable.push(path);
      return undefined;
    }
  };

  for (const folder of folders) {
    const source = roots.source + sep + folder;
    for (const child of orSkip(folder, () => readdirSync(source, { withFileTypes: true })) ?? []) {
      const pause = pace();
      if (pause) await pause;
      const path = folder + child.name;
      orSkip(path, () => visit(child, path));
      if (size.bytes > limit.bytes || size.files > limit.files) return undefined;
    }
  }
  return { plan, unreadable };
}
