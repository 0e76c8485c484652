import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { type Entry, ownLinkEntry, type Plan, redirect, type Roots, stampOf } from './entry';

/** The hidden folders of node_modules that hold packages. The others are tools' caches. */
const PACKAGE_STORES = /^\.(pnpm|store|bun|deno|prisma)$/;

/** Folders of a virtual environment on the way down to its packages and programs. */
const ENVIRONMENT_FRAME = /^(bin|Scripts|lib(64)?(\/(python|pypy)[^/]*)?(\/site-packages)?)$/i;

/** Launchers and path files are smaller than this. Anything larger is only linked. */
const MAX_SCRIPT_BYTES = 64 * 1024;

/**
 * Plans a node_modules of the copy's own with a link for each package. So caches land in the copy,
 * and the links to a monorepo's own packages can lead there too.
 */
export function planNodeModules(plan: Plan, roots: Roots, folder: string): void {
  plan.set(folder, { type: 'folder' });
  for (const child of childrenOf(roots, folder)) {
    const path = `${folder}/${child.name}`;
    if (child.isDirectory() && /^(@|\.bin$)/.test(child.name)) planNodeModules(plan, roots, path);
    else if (child.isFile()) put(plan, path, smallFile(roots, path));
    else if (child.name.startsWith('.') && !PACKAGE_STORES.test(child.name)) continue;
    else
      put(plan, path, child.isSymbolicLink() ? ownLinkEntry(roots, path) : borrowed(roots, path));
  }
}

/** Plans a Python virtual environment whose launchers and editable installs name the copy. */
export function planEnvironment(plan: Plan, roots: Roots, top: string, inner = ''): void {
  const folder = inner ? `${top}/${inner}` : top;
  plan.set(folder, { type: 'folder' });
  for (const child of childrenOf(roots, folder)) {
    const below = inner ? `${inner}/${child.name}` : child.name;
    const path = `${top}/${below}`;
    if (child.name === '__pycache__') continue;
    if (child.isSymbolicLink()) put(plan, path, interpreterLink(roots, path));
    else if (child.isFile()) put(plan, path, smallFile(roots, path));
    else if (ENVIRONMENT_FRAME.test(below)) planEnvironment(plan, roots, top, below);
    else put(plan, path, borrowed(roots, path));
  }
}

/** `python3` must stay a link to the `python` beside it. */
function interpreterLink(roots: Roots, path: string): Entry | undefined {
  const target = readlinkSync(join(roots.source, path));
  const isSibling = !isAbsolute(target) && !target.includes('..');
  return isSibling ? { type: 'link', target } : ownLinkEntry(roots, path);
}

function smallFile(roots: Roots, path: string): Entry {
  const source = join(roots.source, path);
  const stats = lstatSync(source);
  if (stats.size > MAX_SCRIPT_BYTES) {
    // Windows cannot link to a file, and finds an environment by where its python.exe really is.
    const isCopied = process.platform === 'win32';
    return isCopied ? { type: 'file', stamp: stampOf(stats) } : borrowed(roots, path);
  }
  const bytes = readFileSync(source);
  const text = bytes.includes(0) ? '' : bytes.toString();
  const moved = redirect(text, roots);
  if (moved === text) return { type: 'file', stamp: stampOf(stats) };
  // A first line has no room for a long path or a space. This reads the same to sh and to Python.
  const script = moved.replace(
    /^#!(.*\/(?:python|pypy)[\d.]*)\n/,
    (_line, python: string) => `#!/bin/sh\n'''exec' "${python}" "$0" "$@"\n' '''\n`,
  );
  return { type: 'bytes', bytes: Buffer.from(script), executable: (stats.mode & 0o100) !== 0 };
}

function borrowed(roots: Roots, path: string): Entry {
  return { type: 'link', target: join(roots.source, path) };
}

function childrenOf(roots: Roots, folder: string): Dirent[] {
  return readdirSync(join(roots.source, folder), { withFileTypes: true });
}

function put(plan: Plan, path: string, entry: Entry | undefined): void {
  if (entry) plan.set(path, entry);
}
