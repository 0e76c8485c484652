import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm, stat, writeFile } from 'node:fs/promises';
import { delimiter, join, posix } from 'node:path';
import { PRIVATE_FILE } from '../../contract/data-folder';
import { movePaths } from '../move-paths';
import { runCommand, type RunLimits, type RunResult } from '../run';
import { commandEnvironment } from '../run/environment';
import { type Entry, linkEntry, type Plan, redirect, type Roots } from './entry';
import { extendManifest, type Home, removeHome, writeManifest } from './home';
import { type Mirror, originOf } from './mirror';

/** A file as git sees it. The bytes of a link are its target. */
export interface Content {
  bytes: Buffer;
  mode: 'file' | 'executable' | 'link';
}

/** Contents that take the place of the tree's, by path. Null removes a file. */
export type Overlay = ReadonlyMap<string, Content | null>;

export interface ShadowParts {
  roots: Roots;
  home: Home;
  mirror: Mirror;
  /** The tree as it was surveyed. */
  plan: Plan;
  buffers: ReadonlyMap<string, Buffer>;
  /** The way from the root to the workspace folder. */
  inner: string;
  /** Sentences on what the copy lacks. */
  omissions: string[];
  release: () => Promise<void>;
}

/** A private copy of a tree, locked until it is closed. It is not a sandbox. */
export class Shadow {
  readonly roots: Roots;
  /** The workspace folder's twin, where commands run. */
  readonly cwd: string;
  /** The real path of the workspace folder itself. */
  readonly folder: string;
  readonly omissions: readonly string[];
  /** The unsaved documents that the copy holds, by path. */
  readonly buffers: ReadonlyMap<string, Buffer>;
  private readonly base: Plan;
  private unaudited: boolean;
  /** What was written since the manifest was read, unless it has to be rewritten whole. */
  private written: string[] | undefined = [];

  constructor(private readonly parts: ShadowParts) {
    this.roots = parts.roots;
    this.cwd = join(parts.roots.copy, parts.inner);
    this.folder = join(parts.roots.source, parts.inner);
    this.omissions = parts.omissions;
    this.buffers = parts.buffers;
    this.base = parts.plan;
    this.unaudited = existsSync(parts.home.unaudited);
  }

  /** Whether the copy takes this path from the tree's own files. */
  holds(path: string): boolean {
    return this.base.has(path) && this.base.get(path)?.type !== 'folder';
  }

  /** The paths that it holds, as the disk spells them. */
  paths(): string[] {
    return [...this.base.keys()].filter((it) => this.holds(it));
  }

  /** Changes whenever a file of the tree or a buffer does. */
  stamp(): string {
    const hash = createHash('sha256');
    for (const [path, entry] of this.base) hash.update(`${path}\0${originOf(entry)}\0`);
    for (const [path, bytes] of this.buffers) hash.update(`${path}\0`).update(bytes);
    return hash.digest('hex');
  }

  /** Makes the copy the tree with its buffers and this overlay, and undoes what commands did. */
  async show(overlay: Overlay, abort: AbortSignal): Promise<void> {
    const { mirror, home } = this.parts;
    const plan = overlay.size + this.buffers.size > 0 ? new Map(this.base) : this.base;
    for (const [path, bytes] of this.buffers) {
      if (!this.holds(path)) continue;
      const stats = await stat(join(this.roots.source, path)).catch(() => undefined);
      plan.set(path, { type: 'bytes', bytes, executable: ((stats?.mode ?? 0) & 0o100) !== 0 });
    }
    for (const [path, content] of overlay) if (!content) removeFrom(plan, path);
    for (const [path, content] of overlay) {
      const entry = content && this.entryFor(path, content);
      if (entry) placeIn(plan, path, entry);
    }
    const needsAudit = this.unaudited;
    this.unaudited = true;
    await writeFile(home.unaudited, '', { mode: PRIVATE_FILE });
    if (needsAudit) await mirror.audit(abort);
    const written = await mirror.apply(plan, abort).catch((error: unknown) => {
      this.written = undefined;
      throw error;
    });
    const onlyWrote = !needsAudit && written.every((it) => mirror.manifest.has(it));
    this.written = onlyWrote ? this.written?.concat(written) : undefined;
    this.unaudited = false;
  }

  /** Makes a tool's words name the user's own files in place of the copy's. */
  inUsersTerms(text: string): string {
    return movePaths(text, [this.roots.copy], this.roots.source);
  }

  /**
   * Runs a command in the copy. Paths into the tree, in it or in a variable, lead to the copy, and
   * those in its output lead back.
   */
  async run(
    command: string,
    abort: AbortSignal,
    limits: Partial<RunLimits> = {},
  ): Promise<RunResult> {
    const { roots, cwd } = this;
    const env = commandEnvironment(cwd, roots.copy);
    for (const [name, value] of Object.entries(env)) {
      if (value && name !== 'GIT_CEILING_DIRECTORIES') env[name] = redirect(value, roots);
    }
    env.PYTHONPATH = [this.parts.home.python, env.PYTHONPATH].filter(Boolean).join(delimiter);
    env.LULL_SOURCE = roots.source;
    env.LULL_COPY = roots.copy;
    this.unaudited = true;
    const request = { ...limits, command: redirect(command, roots), cwd, env, abort };
    const result = await runCommand(request);
    return { ...result, output: this.inUsersTerms(result.output) };
  }

  /** Gives up the lock. A copy that is kept is refreshed, not made anew, the next time. */
  async close(fate: 'keep' | 'remove'): Promise<void> {
    const { home, mirror, release } = this.parts;
    try {
      if (fate === 'remove') {
        await removeHome(home);
        return;
      }
      if (this.written) await extendManifest(home, mirror.manifest, this.written);
      else await writeManifest(home, mirror.manifest);
      if (!this.unaudited) await rm(home.unaudited, { force: true });
      await rm(home.inUse, { force: true });
    } finally {
      await release();
    }
  }

  private entryFor(path: string, { bytes, mode }: Content): Entry | undefined {
    if (mode === 'link') return linkEntry(this.roots, path, bytes.toString());
    return { type: 'bytes', bytes, executable: mode === 'executable' };
  }
}

/** A folder goes with its last file, as in git: Python would import an empty one. */
function removeFrom(plan: Plan, path: string): void {
  if (plan.get(path)?.type === 'folder' || !plan.delete(path)) return;
  for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
    for (const it of plan.keys()) if (it.startsWith(`${folder}/`)) return;
    plan.delete(folder);
  }
}

function placeIn(plan: Plan, path: string, entry: Entry): void {
  const parent = posix.dirname(path);
  if (parent !== '.' && plan.get(parent)?.type !== 'folder') {
    placeIn(plan, parent, { type: 'folder' });
  }
  if (plan.get(path)?.type === 'folder') {
    for (const it of plan.keys()) if (it.startsWith(`${path}/`)) plan.delete(it);
  }
  plan.set(path, entry);
}
