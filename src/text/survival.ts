import { hunksBetween } from './hunks';
import { splitLines } from './lines';

export interface AppliedText {
  before: string;
  after: string;
  current: string;
}

/**
 * How much of an edit still stands, from 0 to 1: the share of the tokens that it added which are
 * still there, and of those that it removed which are still gone. So a pure insertion and a pure
 * deletion both fall to 0 when taken back. Only the edit's own stretch of the file is counted, and
 * white space is not, so work elsewhere and formatting change nothing.
 */
export function survival(texts: readonly AppliedText[]): number {
  let kept = 0;
  let total = 0;
  for (const { before, after, current } of texts) {
    const afterLines = splitLines(after);
    const later = hunksBetween(afterLines, splitLines(current));
    for (const { newStart, removed, added } of hunksBetween(splitLines(before), afterLines)) {
      const overlapping = later.filter(
        ({ oldStart, removed: { length } }) =>
          oldStart <= newStart + added.length && oldStart + length >= newStart,
      );
      const changedSince = tokenBalance(
        overlapping.flatMap((hunk) => hunk.removed),
        overlapping.flatMap((hunk) => hunk.added),
      );
      for (const [token, change] of tokenBalance(removed, added)) {
        const reversed = -Math.sign(change) * (changedSince.get(token) ?? 0);
        total += Math.abs(change);
        kept += Math.abs(change) - Math.min(Math.abs(change), Math.max(0, reversed));
      }
    }
  }
  // An edit of white space or of order alone has no tokens to count.
  if (total === 0) return texts.every(({ before, current }) => before === current) ? 0 : 1;
  return kept / total;
}

/** How many more of each token there are after than before. */
function tokenBalance(before: string[], after: string[]): Map<string, number> {
  const balance = new Map<string, number>();
  const count = (lines: string[], step: number): void => {
    for (const token of lines.join('\n').match(/[\p{L}\p{N}_$]+|\S/gu) ?? []) {
      balance.set(token, (balance.get(token) ?? 0) + step);
    }
  };
  count(before, -1);
  count(after, 1);
  return balance;
}
