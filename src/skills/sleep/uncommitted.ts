import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, readFile, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { readBlobs } from '../../tools/git/blobs';
import { gitIn } from '../../tools/git/run';
import type { Content, Shadow } from '../../tools/shadow';
import type { Workspace } from '../../tools/workspace';
import { diskSpelling } from './spelling';

/** One file at HEAD and now, with its unsaved text. Null where it does not exist. */
export interface FileChange {
  path: string;
  before: Content | null;
  after: Content | null;
}

export interface Uncommitted {
  changes: FileChange[];
  /** Every file in the copy that git does not ignore. */
  files: string[];
  fingerprint: string;
}

/** Changed files are held in memory. A larger one is data, and stays as it is in every trial. */
const MAX_FILE_BYTES = 8 * 1024 * 1024;

const MODES: Partial<Record<string, Content['mode']>> = {
  '100644': 'file',
  '100755': 'executable',
  '120000': 'link',
};

const BORROWED = /(^|\/)(node_modules|site-packages|__pycache__|\.?venv)(\/|$)/;

/** What differs from HEAD, or a sentence on why that cannot be told. */
export async function readUncommitted(
  shadow: Shadow,
  workspace: Workspace,
): Promise<Uncommitted | string> {
  const git = gitIn(shadow.roots.source, () => workspace.trusted());
  const list = async (...args: string[]): Promise<string[] | undefined> =>
    (await git(args))?.toString().split('\0').filter(Boolean);
  const head = (await git(['rev-parse', '--verify', '-q', 'HEAD']))?.toString().trim();
  const tree = head ? await list('ls-tree', '-rlz', head) : undefined;
  if (!head || !tree?.length) return 'There is no git commit of this folder to compare with.';
  const [prefix, status, listed] = await Promise.all([
    git(['rev-parse', '--show-prefix']).then((it) => it?.toString().replace(/\n$/, '')),
    list('status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules=all', '.'),
    list('ls-files', '-zco', '--exclude-standard'),
  ]);
  if (prefix === undefined || !status || !listed) return 'Git could not list the changes.';
  if (await git(['rev-parse', '--verify', '-q', 'MERGE_HEAD'])) {
    return 'A merge is under way, so the uncommitted changes are not all yours.';
  }
  const spelt = diskSpelling(shadow.paths(), (it) => existsSync(join(shadow.roots.source, it)));
  const committed = new Map(
    tree.map((line) => {
      const tab = line.indexOf('\t');
      const [mode = '', , id = '', size] = line.slice(0, tab).split(/ +/);
      return [spelt(line.slice(tab + 1)), { mode: MODES[mode], id, size: Number(size) }];
    }),
  );
  const files = [...new Set(listed.map(spelt))].filter(
    (it) => shadow.holds(it) && !BORROWED.test(it),
  );
  const touched = new Set(status.map((line) => spelt(line.slice(3 + prefix.length))));
  const paths = [...new Set([...touched, ...files.filter((it) => shadow.buffers.has(it))])]
    .filter((it) => !it.endsWith('/') && !BORROWED.test(it))
    .filter((it) => (committed.get(it)?.size ?? 0) <= MAX_FILE_BYTES)
    .sort();
  const ids = paths.flatMap((it) => committed.get(it)?.id ?? []);
  const blobs = await readBlobs(git, ids);
  if (!blobs || !ids.every((it) => blobs.has(it))) {
    return 'Git could not read the committed versions of the changed files.';
  }

  const changes: FileChange[] = [];
  const hash = createHash('sha256').update(head);
  for (const path of paths) {
    const old = committed.get(path);
    const bytes = old && blobs.get(old.id);
    const after = await currentContent(shadow, path, old?.mode);
    // Git LFS keeps only a pointer where the content would be.
    if (after === undefined || bytes?.subarray(0, 40).includes('git-lfs.github.com')) continue;
    const before = old?.mode && bytes ? { bytes: checkedOut(bytes, after), mode: old.mode } : null;
    if (before?.mode === after?.mode && (!before || after?.bytes.equals(before.bytes))) continue;
    changes.push({ path, before, after });
    hash.update(JSON.stringify([path, after?.mode, after?.bytes.length]));
    hash.update(after?.bytes ?? '');
  }
  return { changes, files, fingerprint: hash.digest('hex') };
}

/** Undefined for a file that cannot take part. */
async function currentContent(
  shadow: Shadow,
  path: string,
  committedMode: Content['mode'] | undefined,
): Promise<Content | null | undefined> {
  const source = join(shadow.roots.source, path);
  const stats = await lstat(source).catch(() => undefined);
  if (!shadow.holds(path)) return !stats || stats.isDirectory() ? null : undefined;
  if (stats?.isSymbolicLink()) return { bytes: await readlink(source, 'buffer'), mode: 'link' };
  if (!stats || stats.size > MAX_FILE_BYTES) return undefined;
  const bytes = await readFile(join(shadow.roots.copy, path)).catch(() => undefined);
  const executable =
    process.platform === 'win32' ? committedMode === 'executable' : (stats.mode & 0o100) !== 0;
  return bytes && { bytes, mode: executable ? 'executable' : 'file' };
}

/** Git may keep with LF what it checks out with CRLF, and that is no change to every line. */
function checkedOut(blob: Buffer, now: Content | null): Buffer {
  const isConverted = now?.bytes.includes('\r\n') && !blob.includes('\r') && !blob.includes(0);
  if (!isConverted || /(?<!\r)\n/.test(now?.bytes.toString('latin1') ?? '')) return blob;
  return Buffer.from(blob.toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
}
