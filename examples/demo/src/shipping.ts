export type Zone = 'local' | 'national' | 'europe' | 'world';

/** A fixed fee, and a rate for each step of weight. */
export function shippingCents(zone: Zone, grams: number): number {
  switch (zone) {
    case 'local':
      return 150 + 50 * Math.round(grams / 1000);
    case 'national':
      return 290 + 80 * Math.round(grams / 500);
    case 'europe':
      return 590 + 140 * Math.round(grams / 500);
    case 'world':
      return 890 + 160 * Math.round(grams / 250);
  }
}
