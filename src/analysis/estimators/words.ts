import type { Origin } from '../read-table-select';
import type { Interval } from '../stats/estimate';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Three significant digits, and all the digits of a large number. */
export function figure(value: number | null): string {
  if (value === null) return '';
  return Math.abs(value) >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

/** The estimate, its standard error and its interval, which get the same decimals as it. */
export function intervalCells({ estimate, standardError, low, high }: Interval): string[] {
  const size = Math.min(high - low, Math.max(Math.abs(low), Math.abs(high)));
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(size)));
  const shown = (value: number): string => (decimals > 8 ? figure(value) : value.toFixed(decimals));
  return [shown(estimate), figure(standardError), `${shown(low)} to ${shown(high)}`];
}

export const INTERVAL_HEADINGS = ['Estimate', 'Std. error', '95% interval'];

export function pValueText(value: number): string {
  return value < 0.001 ? '<0.001' : value.toFixed(3);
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

export function originLines(origin: Origin): string[] {
  if (origin === 'simulated') return ['The data are simulated.'];
  return origin === 'mixed' ? ['Simulated and human data are pooled.'] : [];
}
