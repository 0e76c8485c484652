import { mean, median } from 'simple-statistics';

export function meanOrNull(values: readonly number[]): number | null {
  return values.length > 0 ? mean(values) : null;
}

export function medianOrNull(values: readonly number[]): number | null {
  return values.length > 0 ? median(values) : null;
}
