import { setTimeout as delay } from 'node:timers/promises';

/** Several times what the slowest step, opening a window, takes on a busy two-core machine. */
export const WAIT_LIMIT_MS = 75_000;
const POLL_MS = 100;

/** Waits until `look` gives something truthy, and gives that. `what` completes "waited for". */
export async function until<Value>(
  what: string,
  look: () => Value | Promise<Value>,
  limitMs = WAIT_LIMIT_MS,
) {
  const deadline = performance.now() + limitMs;
  for (;;) {
    const value = await look();
    if (value) return value as Exclude<NonNullable<Value>, false>;
    if (performance.now() > deadline) throw new Error(`Waited ${limitMs / 1000} s for ${what}.`);
    await delay(POLL_MS);
  }
}
