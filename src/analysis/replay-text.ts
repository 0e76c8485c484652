import { VERSION } from '../contract/version';
import type { Replay } from './replay';
import type { Delivered, Totals } from './replay-deliveries';
import type { Comparison } from './replay-policy';
import { aligned } from './words';

/** The rest are in the JSON. */
const LISTED_DIFFERENCES = 20;

export function describeReplay(replay: Replay): string {
  const { logs, steps, decisions, mismatches } = replay;
  const lines = [
    `Logs        ${logs}`,
    `Steps       ${steps}`,
    `Decisions   ${decisions}`,
    `Mismatches  ${mismatches}`,
  ];
  for (const { file, time, t, event, logged, replayed, lullVersion } of replay.firstMismatches) {
    lines.push(
      '',
      `${file}, at ${time ?? `${t} ms`}, on "${event}":`,
      `  logged    ${logged ? JSON.stringify(logged) : 'nothing'}`,
      `  replayed  ${replayed ? JSON.stringify(replayed) : 'nothing'}`,
    );
    if (lullVersion !== VERSION) lines.push(`  Lull ${lullVersion} wrote it. This is ${VERSION}.`);
  }
  for (const damaged of replay.damaged) {
    const effect = damaged.mismatches > 0 ? 'That may explain its mismatches.' : 'The rest agrees.';
    lines.push(
      '',
      `${damaged.file} is damaged (bad lines or gaps: ${damaged.badLines}). ${effect}`,
    );
  }
  return lines.join('\n');
}

export function describeComparison(comparison: Comparison): string {
  const { policy, logged, baseline, alternative, mismatches, interventions } = comparison;
  const loggedPolicy = comparison.loggedPolicies.join(', ');
  const row = (name: string, cell: (totals: Totals) => string): string[] => [
    name,
    ...[logged, baseline, alternative].map(cell),
  ];
  const differing = interventions.filter((it) => it.differs).slice(0, LISTED_DIFFERENCES);
  return [
    comparison.note,
    '',
    ...aligned(
      [
        ['', `${loggedPolicy}, as logged`, `${loggedPolicy}, rerun`, `${policy}, rerun`],
        row('Decisions', (it) => String(it.decisions)),
        row('Shown', (it) => String(it.shown)),
        row('Collisions', (it) => String(it.collisions)),
        row('Median delay', (it) => seconds(it.medianDelayS)),
        row('Mean delay', (it) => seconds(it.meanDelayS)),
      ],
      'left',
    ),
    '',
    ...aligned(
      [
        ['Mismatches between the reruns', `${mismatches} of ${interventions.length} interventions`],
        ['Shown after the real answer', String(comparison.shownAfterAnswer)],
        ['Jobs with no result in the log', String(comparison.neverPrepared)],
      ],
      'left',
    ),
    ...(differing.length > 0 ? [''] : []),
    ...aligned(
      differing.map((it) => [
        it.intervention,
        it.kind ?? '',
        when(it.baseline),
        `→ ${when(it.alternative)}`,
      ]),
      'left',
    ),
    ...(mismatches > differing.length
      ? [`--json lists ${mismatches - differing.length} more.`]
      : []),
  ].join('\n');
}

function when(delivered: Delivered | null): string {
  return delivered ? `${delivered.time ?? `${delivered.t} ms`} ${delivered.surface}` : 'not shown';
}

function seconds(value: number | null): string {
  return value === null ? '-' : `${value.toFixed(1)} s`;
}
