import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { codeOf } from '../../contract/bad-input';
import { decodeText, pathBelow } from '../git/disk';

/**
 * The kind of ignore file that excludes a file of a workspace folder. They are read each time, so
 * a new rule holds at once. Throws if one is there and cannot be read.
 */
export async function findIgnoring(folder: string, path: string): Promise<string | undefined> {
  const top = repositoryAround(folder) ?? folder;
  const parts = pathBelow(top, path)?.split('/') ?? [];
  for (const [name, sources] of Object.entries(SOURCES)) {
    const levels = await Promise.all(
      parts.map((_, depth) => readRules(join(top, ...parts.slice(0, depth)), sources)),
    );
    // Git's own choice depends on the file system. Either reading is enough to keep a file in.
    if (excludes(levels, parts, true) || excludes(levels, parts, false)) return name;
  }
  return undefined;
}

/** Each kind stands alone, so that neither can lift the other's rules. Later sources win. */
const SOURCES = {
  '.lullignore': ['.lullignore'],
  '.gitignore': ['.git/info/exclude', '.gitignore'],
};

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

async function readRules(folder: string, sources: string[]): Promise<string> {
  const texts = sources.map(async (source) => {
    try {
      const text = decodeText(await readFile(join(folder, source)));
      if (text === undefined) throw new Error(`${source} is not text`);
      return text;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error))) return '';
      throw error;
    }
  });
  return (await Promise.all(texts)).join('\n');
}

/** Walks down as git does: the deepest rule wins, and nothing comes back from an excluded folder. */
function excludes(levels: string[], parts: string[], ignorecase: boolean): boolean {
  const rules = levels.map((text) => ignore({ ignorecase, allowRelativePaths: true }).add(text));
  return parts.some((_, last) => {
    const slash = last < parts.length - 1 ? '/' : '';
    let isExcluded = false;
    for (const [depth, level] of rules.slice(0, last + 1).entries()) {
      const inner = parts.slice(depth, last + 1).join('/') + slash;
      const { ignored, unignored } = level.test(inner);
      if (ignored || unignored) isExcluded = ignored;
      if (ignored && slash) letIn(level, inner);
    }
    return isExcluded;
  });
}

/** If a deeper rule brings a folder back, the package must not hold it against what is inside. */
function letIn(level: Ignore, folder: string): void {
  level.add(`!/${folder.replace(/[\\*?[\]]/g, '\\$&')}`);
}
