import { contrast } from '../stats/contrast';
import { groupBy, intervalFigure, type Entry } from './estimates';
import type { Figure, Section } from './figure';
import { naturally } from './format';
import { summarised, type Measure } from './measures';

type Pair = [later: string, earlier: string];

/** Four conditions have six pairs. Beyond three, each is compared with the first only. */
const MOST_FOR_ALL_PAIRS = 3;

/** `studies` has each study's conditions: those of different studies are never compared. */
export function contrastsSection(measures: Measure[], studies: string[][]): Section {
  const pairs = studies.flatMap((conditions) => pairsOf(conditions.toSorted(naturally)));
  const units = [...groupBy(measures, (it) => it.axis.label)];
  return {
    id: 'contrasts',
    title: 'Contrasts between conditions',
    lacking: 'Too little data: a contrast needs two conditions with the same measure.',
    figures: units.map(([, own], at) => contrastFigure(`contrasts-${at + 1}`, own, pairs)),
  };
}

function pairsOf(conditions: string[]): Pair[] {
  const bases = conditions.length > MOST_FOR_ALL_PAIRS ? conditions.slice(0, 1) : conditions;
  return bases.flatMap((base, at) => conditions.slice(at + 1).map((it): Pair => [it, base]));
}

function contrastFigure(id: string, measures: Measure[], pairs: Pair[]): Figure | null {
  const [first] = measures;
  if (!first) return null;
  const { label, percent } = first.axis;
  const entries = measures.flatMap((measure) =>
    pairs.flatMap((pair) => entryFor(measure, pair, percent ? 100 : 1)),
  );
  return intervalFigure({
    id,
    title: `Differences: ${label.replace(/^[A-Z](?=[a-z])/, (it) => it.toLowerCase())}`,
    caption:
      'A paired contrast uses each participant’s own difference, and leaves out those who lack a condition. An unpaired one is Welch’s.',
    method: 'Differences',
    rowName: 'Measure and contrast',
    axis: { label: percent ? 'Difference in percentage points' : `Difference: ${label}` },
    reference: 0,
    entries,
  });
}

function entryFor({ name, rows, summary }: Measure, pair: Pair, scale: number): Entry[] {
  const [a = [], b = []] = pair.map((condition) =>
    summarised(
      rows.filter((it) => it.condition === condition),
      summary,
    ).map(({ participant, value }) => ({ participant, value: scale * Number(value) })),
  );
  if (a.length === 0 || b.length === 0) return [];
  const estimate = contrast(a, b);
  const row = `${name}: ${pair.join(' − ')} (${estimate.pairing})`;
  return [{ row, panel: '', own: [], estimate }];
}
