/** Infinite for a chance of 0 or 1, which `logistic` gives back. */
export function logit(chance: number): number {
  return Math.log(chance / (1 - chance));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
