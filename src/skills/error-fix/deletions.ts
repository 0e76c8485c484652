import type { Revision } from '../skill';
import { codeLines, effectBetween, importedNames, isWord, tokensOf, type Effect } from './effect';

// Enough for a long session's work in one file.
const MAX_LINES_PER_FILE = 500;

interface Deleted {
  imports: Set<string>;
  lines: string[];
}

/** Remembers what the user deleted, so that no fix offers to put it back. */
export class Deletions {
  private readonly byUri = new Map<string, Deleted>();

  note({ uri, before, after, by }: Revision): void {
    const deleted = this.byUri.get(uri) ?? { imports: new Set<string>(), lines: [] };
    this.byUri.set(uri, deleted);
    const imported = importedNames(after, uri);
    if (deleted.imports.size > 0) {
      const [wordsBefore, wordsAfter] = [new Set(tokensOf(before)), new Set(tokensOf(after))];
      for (const name of deleted.imports) {
        // Whoever starts to use a name anew wants it again.
        const isBack = imported.has(name) || (wordsAfter.has(name) && !wordsBefore.has(name));
        if (isBack) deleted.imports.delete(name);
      }
    }
    if (by !== 'user') return;
    for (const name of importedNames(before, uri)) {
      if (!imported.has(name)) deleted.imports.add(name);
    }
    const lines = codeLines(effectBetween(uri, before, after).removedLines).map(essenceOf);
    deleted.lines = [...deleted.lines, ...lines].slice(-MAX_LINES_PER_FILE);
  }

  /** Whether the user took this name's import out of the file. */
  hasImport(uri: string, name: string): boolean {
    return this.byUri.get(uri)?.imports.has(name) === true;
  }

  putsBack({ uri, imports, addedLines, removedTokens }: Effect): boolean {
    const deleted = this.byUri.get(uri);
    if (!deleted) return false;
    if (imports.length > 0) return imports.some((it) => deleted.imports.has(it));
    // A fix that replaces a word mends a slip, even if the line then reads as it once did.
    if (removedTokens.some(isWord)) return false;
    return addedLines.map(essenceOf).some((it) => /\w/.test(it) && deleted.lines.includes(it));
  }
}

/** A line without what a formatter may change. */
function essenceOf(line: string): string {
  return line.replace(/[\s;'"]/g, '');
}
