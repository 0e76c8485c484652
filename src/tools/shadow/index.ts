import { existsSync } from 'node:fs';
import { chmod, mkdir, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { BadInput } from '../../contract/bad-input';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../../contract/data-folder';
import { pathBelow } from '../git/disk';
import { gitIn } from '../git/run';
import type { Workspace } from '../workspace';
import { unsavedBuffers } from './buffers';
import { realOrNearest, type Roots } from './entry';
import { homeFor, lockHome, readManifest, removeHome, removeUnlessInUse } from './home';
import { sweepShadows, writeManifest } from './home';
import { Mirror } from './mirror';
import { SITECUSTOMIZE } from './python-redirect';
import { projectRoot } from './root';
import { Shadow } from './shadow';
import { DEFAULT_SIZE_LIMIT, type SizeLimit, survey, type Survey } from './survey';

export { pathIn } from './buffers';
export type { Content, Overlay, Shadow } from './shadow';
export { homesIn, removeUnlessInUse, sweepShadows } from './home';

export interface ShadowOptions {
  workspace: Workspace;
  folder: string;
  /** The folder that holds all the copies. Its parent is the data folder. */
  shadows: string;
  abort: AbortSignal;
  limit?: SizeLimit;
}

/** Another window, or the command line, is at work on this folder. */
export class FolderBusy extends BadInput {}

/** Locks a folder's copy and brings it up to date. The caller must close it. */
export async function openShadow(options: ShadowOptions): Promise<Shadow> {
  const { workspace, abort } = options;
  const folder = await realpath(options.folder);
  const source = await projectRoot(folder, workspace);
  const shadows = realOrNearest(resolve(options.shadows));
  if (pathBelow(source, shadows) !== undefined) {
    throw new BadInput(
      `Lull's data folder, ${dirname(shadows)}, lies inside ${source}, where Lull never writes. Set LULL_HOME to a folder outside it.`,
    );
  }
  await sweepShadows(shadows);
  const home = homeFor(shadows, source);
  const release = await lockHome(home);
  if (!release) throw new FolderBusy(`Lull is already at work on ${source}. Try again later.`);
  let shadow: Shadow | undefined;
  try {
    const copy = join(home.around, basename(source) || 'root');
    const named = resolve(options.folder, relative(folder, source));
    const roots = { source, copy, alias: realOrNearest(named) === source ? named : undefined };
    const { plan, omissions } = await planCopy(roots, options);
    const isSound = !existsSync(home.inUse) && existsSync(roots.copy);
    const known = isSound ? await readManifest(home) : undefined;
    if (!known) await removeHome(home);
    await chmod(shadows, PRIVATE_FOLDER);
    await mkdir(home.python, { recursive: true, mode: PRIVATE_FOLDER });
    await writeFile(home.inUse, '', { mode: PRIVATE_FILE });
    await writeFile(join(home.python, 'sitecustomize.py'), SITECUSTOMIZE, { mode: PRIVATE_FILE });
    await mkdir(roots.copy, { recursive: true, mode: PRIVATE_FOLDER });
    const mirror = new Mirror(roots, known ?? new Map<string, [string, string]>());
    if (!known) await writeManifest(home, mirror.manifest);
    const buffers = await unsavedBuffers(workspace, source);
    const inner = pathBelow(source, folder) ?? '';
    shadow = new Shadow({ roots, home, mirror, plan, buffers, inner, omissions, release });
    await shadow.show(new Map(), abort);
    return shadow;
  } catch (error) {
    // What was copied before an abort need not be copied again.
    await (shadow ? shadow.close(abort.aborted ? 'keep' : 'remove') : release());
    throw error;
  }
}

/** Removes a folder's copy, unless it is in use. */
export async function discardShadow(options: Omit<ShadowOptions, 'abort'>): Promise<void> {
  const source = await projectRoot(await realpath(options.folder), options.workspace);
  const home = homeFor(options.shadows, source);
  if (existsSync(home.path)) await removeUnlessInUse(home);
}

/** Tests often need ignored files, such as generated code, so these go only if there is no room. */
async function planCopy(
  roots: Roots,
  { workspace, abort, limit = DEFAULT_SIZE_LIMIT }: ShadowOptions,
): Promise<{ plan: Survey['plan']; omissions: string[] }> {
  const omissions: string[] = [];
  let found = await survey(roots, { limit, abort, without: new Set() });
  if (!found) {
    const git = gitIn(roots.source, () => workspace.trusted());
    const listed = await git(['ls-files', '-zoi', '--directory', '--exclude-standard']);
    const ignored = (listed?.toString().split('\0') ?? []).map((it) => it.replace(/\/$/, ''));
    found = listed && (await survey(roots, { limit, abort, without: new Set(ignored) }));
    omissions.push('The files that git ignores were left out, to stay within the size limit.');
  }
  if (!found) {
    throw new BadInput(
      `${roots.source} is too large to copy. The limit is ${Math.ceil(limit.bytes / 1024 ** 2)} MiB and ${limit.files} files, not counting dependencies or what git ignores.`,
    );
  }
  const [first, ...others] = found.unreadable;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  if (first) omissions.push(`The copy lacks what could not be read: ${first}${more}.`);
  return { plan: found.plan, omissions };
}
