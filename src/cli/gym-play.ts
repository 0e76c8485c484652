import { availableParallelism, constants } from 'node:os';
import { join } from 'node:path';
import { warn } from './print';

/** Lull's own, beside `dist`. */
export const SCENARIOS = join(__dirname, '..', 'scenarios');

/** A run mostly waits for git, and beyond this many the one thread that starts it is the limit. */
export const JOBS = Math.min(6, availableParallelism() + 1);

/** On Ctrl+C the work gets to remove its scratch folders, and the result is undefined. */
export async function stoppable<Result>(
  work: (abort: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const stop = new AbortController();
  const signals = ['SIGINT', 'SIGTERM'] as const;
  const onSignal = (signal: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[signal];
    stop.abort();
  };
  for (const signal of signals) process.once(signal, onSignal);
  try {
    return await work(stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    warn('Stopped.');
    return undefined;
  } finally {
    for (const signal of signals) process.off(signal, onSignal);
  }
}
