/** A row that belongs to someone. Rows of one participant are not independent. */
export interface OfParticipant {
  participant: string;
}

/** A null value is missing, and is left out. True counts as 1. */
export interface Observation extends OfParticipant {
  value: number | boolean | null;
}

export interface ParticipantMean {
  mean: number;
  n: number;
}

/** The rows of each participant. They are sorted by id, so the order of rows moves no draw. */
export function byParticipant<Row extends OfParticipant>(rows: readonly Row[]): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const group = groups.get(row.participant);
    if (group) group.push(row);
    else groups.set(row.participant, [row]);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
}

export function participantMeans(rows: Iterable<Observation>): Map<string, ParticipantMean> {
  const means = new Map<string, ParticipantMean>();
  for (const { participant, value } of rows) {
    if (value === null || !Number.isFinite(Number(value))) continue;
    const own = means.get(participant) ?? { mean: 0, n: 0 };
    own.n += 1;
    own.mean += (Number(value) - own.mean) / own.n;
    means.set(participant, own);
  }
  return means;
}

export function countRows(means: Iterable<ParticipantMean>): number {
  let n = 0;
  for (const own of means) n += own.n;
  return n;
}
