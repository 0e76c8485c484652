/** Holm's adjustment for testing a family at once. A null is no test, and stays null. */
export function holm(pValues: readonly (number | null)[]): (number | null)[] {
  const sorted = pValues.filter((p) => p !== null).sort((a, b) => a - b);
  let highest = 0;
  const adjusted = sorted.map((p, rank) => {
    highest = Math.max(highest, Math.min(1, p * (sorted.length - rank)));
    return highest;
  });
  return pValues.map((p) => (p === null ? null : (adjusted[sorted.indexOf(p)] ?? null)));
}
