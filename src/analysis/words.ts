export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function percent(share: number, decimals = 0): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** The first few, for a message. */
export function listed(names: readonly string[]): string {
  const shown = names.slice(0, 12).map((name) => name.slice(0, 40));
  return shown.join(', ') + (names.length > shown.length ? ', …' : '');
}

/** Lines whose first column is aligned left, and the others right. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const width = (at: number): number => Math.max(...rows.map((row) => row[at]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, at) => (at === 0 ? cell.padEnd(width(at)) : cell.padStart(width(at))))
      .join('  ')
      .trimEnd(),
  );
}
