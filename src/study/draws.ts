import { createHash } from 'node:crypto';

type Key = readonly (string | number)[];

/** The same bytes for the same key on every machine, so that no list of draws need be kept. */
export function digestOf(key: Key): Buffer {
  return createHash('sha256').update(JSON.stringify(key)).digest();
}

/** From 0, and below 1. */
export function drawFor(key: Key): number {
  return digestOf(key).readUIntBE(0, 6) / 2 ** 48;
}

export function shuffled<Value>(values: readonly Value[], key: Key): Value[] {
  return values
    .map((value, at) => ({ value, rank: drawFor([...key, at]) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ value }) => value);
}
