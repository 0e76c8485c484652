import type { Chart } from '../../contract/report';
import type { Estimate } from '../stats/estimate';

export interface Section {
  id: string;
  title: string;
  /** Said in place of the figures if there are none. */
  lacking: string;
  /** Null stands for a figure that has no data. */
  figures: (Figure | null)[];
}

/** A chart with its table, or a table alone. */
export interface Figure {
  /** Also the name of its SVG file. */
  id: string;
  title: string;
  caption: string;
  chart?: Chart;
  table: TextTable;
  /** What the reader must know, such as why an interval is missing. */
  notes?: string[];
}

/** The first cell of a row names it. */
export interface TextTable {
  head: string[];
  rows: string[][];
  /** The columns, besides the first, that hold words and not numbers. */
  wordColumns?: number[];
}

/** More reasons than this, which differ only in their counts, would bury the figure. */
const LISTED_REASONS = 2;

/** A note on the estimates that have no interval, if there are any. */
export function tooLittleNotes(estimates: Estimate[]): string[] {
  const reasons = estimates.flatMap((it) => (it.type === 'estimate' ? [] : it.reason));
  if (reasons.length === 0) return [];
  if (estimates.every((it) => it.participants <= 1))
    return ['One participant is too little data for an interval.'];
  const extent =
    reasons.length === estimates.length
      ? 'for an interval'
      : `for an interval on ${reasons.length} of ${estimates.length} estimates`;
  return [`Too little data ${extent}. ${[...new Set(reasons)].slice(0, LISTED_REASONS).join(' ')}`];
}
