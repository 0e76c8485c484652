import type { Line } from './catalog.js';
import type { Zone } from './shipping.js';

export interface Cart {
  lines: Line[];
  zone: Zone;
  discountPercent: number;
}

export function subtotalCents(cart: Cart): number {
  return cart.lines.reduce((sum, line) => sum + line.book.priceCents * line.quantity, 0);
}

export function weightGrams(cart: Cart): number {
  return cart.lines.reduce((sum, line) => sum + line.book.weightGrams * line.quantity, 0);
}
