import * as fs from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { PRIVATE_FOLDER } from '../../contract/data-folder';
import { sha256 } from '../../system/sha256';
import { CACHE_TAG, CACHES, isUnreadable, stampOf } from './entry';
import type { Entry, Plan, Roots } from './entry';
import { pacer } from './pace';
import { removeTree } from './remove-tree';

/** For each path of the copy: what it was made from, and its own stamp just afterwards. */
export type Manifest = Map<string, [origin: string, stamp: string]>;

/** A larger file is copied off the main thread. */
const LARGE_BYTES = 4 * 1024 * 1024;

const FOLDER = 'folder';

/** Makes the copy match a plan, and never writes through a link. */
export class Mirror {
  constructor(
    private readonly roots: Roots,
    readonly manifest: Manifest,
  ) {}

  /** Writes only what differs from the manifest. Gives the paths that it changed. */
  async apply(plan: Plan, abort: AbortSignal): Promise<string[]> {
    const pace = pacer(abort);
    const changed: string[] = [];
    for (const path of this.manifest.keys()) {
      if (plan.has(path)) continue;
      await pace();
      await this.remove(path);
      changed.push(path);
    }
    for (const [path, entry] of plan) {
      const origin = originOf(entry);
      const earlier = this.manifest.get(path)?.[0];
      if (earlier === origin) continue;
      await pace();
      if (earlier !== undefined) await this.remove(path);
      const target = join(this.roots.copy, path);
      try {
        await this.write(path, entry, earlier === undefined);
        this.manifest.set(path, [origin, entry.type === FOLDER ? FOLDER : stampAt(target)]);
        changed.push(path);
      } catch (error) {
        // The user may have removed a file since the survey.
        if (entry.type !== 'file' || !isUnreadable(error)) throw error;
      }
    }
    return changed;
  }

  /** Removes whatever a command or a crash added or changed, so that `apply` puts it right. */
  async audit(abort: AbortSignal): Promise<void> {
    const pace = pacer(abort);
    const intact = new Set<string>();
    const folders = [''];
    for (const folder of folders) {
      fs.chmodSync(join(this.roots.copy, folder), PRIVATE_FOLDER);
      for (const name of fs.readdirSync(join(this.roots.copy, folder))) {
        const pause = pace();
        if (pause) await pause;
        const path = folder + name;
        const target = `${this.roots.copy}/${path}`;
        const stamp = stampAt(target);
        const known = this.manifest.get(path)?.[1];
        if (stamp === known) {
          intact.add(path);
          if (stamp === FOLDER) folders.push(`${path}/`);
        } else if (known !== undefined || stamp !== FOLDER || !isCache(target, name)) {
          await removeTree(target);
        }
      }
    }
    for (const path of this.manifest.keys()) if (!intact.has(path)) this.manifest.delete(path);
  }

  private async remove(path: string): Promise<void> {
    // What a folder held is forgotten with it: the folder may come back as a link.
    if (this.manifest.get(path)?.[0] === FOLDER) {
      for (const it of this.manifest.keys())
        if (it.startsWith(`${path}/`)) this.manifest.delete(it);
    }
    this.manifest.delete(path);
    await removeTree(join(this.roots.copy, path));
  }

  private async write(path: string, entry: Entry, keepTime: boolean): Promise<void> {
    const parent = posix.dirname(path);
    if (parent !== '.' && this.manifest.get(parent)?.[0] !== FOLDER) {
      throw new Error(`${parent} is not a folder of the copy's own.`);
    }
    const target = join(this.roots.copy, path);
    if (entry.type === FOLDER) {
      fs.mkdirSync(target, { mode: PRIVATE_FOLDER, recursive: true });
    } else if (entry.type === 'bytes') {
      fs.writeFileSync(target, entry.bytes, { flag: 'wx', mode: entry.executable ? 0o700 : 0o600 });
    } else if (entry.type === 'link') {
      link(entry.target, target);
    } else {
      const source = join(this.roots.source, path);
      const { size, mode, atime, mtime } = fs.statSync(source);
      const flags = fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE;
      if (size > LARGE_BYTES) await copyFile(source, target, flags);
      else fs.copyFileSync(source, target, flags);
      fs.chmodSync(target, (mode & PRIVATE_FOLDER) | 0o600);
      // Build tools compare times: an old product must stay old, and a replaced source look new.
      if (keepTime) fs.utimesSync(target, atime, mtime);
    }
  }
}

export function originOf(entry: Entry): string {
  if (entry.type === 'file') return entry.stamp;
  if (entry.type === 'link') return `link ${entry.target}`;
  if (entry.type === FOLDER) return FOLDER;
  return `${String(entry.executable)} ${sha256(entry.bytes)}`;
}

function stampAt(path: string): string {
  const stats = fs.lstatSync(path);
  return stats.isDirectory() ? FOLDER : stampOf(stats);
}

function isCache(path: string, name: string): boolean {
  // Bytecode and pytest's list of last failures would let one run change the next.
  if (name === '__pycache__' || name === '.pytest_cache') return false;
  return CACHES.has(name) || fs.existsSync(join(path, CACHE_TAG));
}

function link(target: string, path: string): void {
  if (process.platform !== 'win32') {
    fs.symlinkSync(target, path);
    return;
  }
  // Only junctions need no privilege there, and they are for folders.
  const resolved = resolve(dirname(path), target);
  if (fs.statSync(resolved, { throwIfNoEntry: false })?.isFile()) fs.copyFileSync(resolved, path);
  else fs.symlinkSync(resolved, path, 'junction');
}
