import type { DismissReason, Outcome } from '../contract/vocabulary';
import type { Intervention } from './item';
import type { State } from './state';

/** Both lives run on the attended clock, so help waits for someone who is away. */
export const UNSEEN_LIFE_MS = 30 * 60_000;
export const SEEN_LIFE_MS = 5 * 60_000;

/** Enough for every survival sample of a very busy quarter of an hour. */
const MOST_CLOSED = 200;

/** Ends an intervention, and returns the response time if the outcome is an answer. */
export function close(
  state: State,
  item: Intervention,
  outcome: Outcome,
  reason: DismissReason | null = null,
): number | null {
  const id = item.need.need;
  const answered = outcome === 'accepted' || outcome === 'dismissed';
  const responseMs =
    answered && item.seenMs !== null ? state.situation.observed.attendedMs - item.seenMs : null;
  item.outcome = outcome;
  state.open.delete(id);
  state.closed.set(id, item);
  for (const oldest of state.closed.keys()) {
    if (state.closed.size <= MOST_CLOSED) break;
    state.closed.delete(oldest);
  }
  state.actions.push({ type: 'outcome', intervention: id, outcome, reason, responseMs });
  return responseMs;
}

/** Ends it with no answer. That teaches nothing, as it may have been cut short. */
export function lapse(state: State, item: Intervention): void {
  close(state, item, item.seenMs === null ? 'unseen' : 'ignored');
}

/** Ends what has had no answer for too long. */
export function expire(state: State): void {
  const { observed } = state.situation;
  for (const item of state.open.values()) {
    const leftMs = item.expiresMs - observed.attendedMs;
    if (leftMs > 0) {
      // If the attended clock stops before then, only new input can make it run out.
      const atMs = state.nowMs + leftMs;
      if (observed.attendedAt(atMs) >= item.expiresMs) state.wakeBy(atMs);
      continue;
    }
    lapse(state, item);
    if (item.noticed) {
      state.weigh('ignored', item.need.kind, item.need.need);
      state.learn({ type: 'answer', offer: item.offer, accepted: false });
      state.pacing.refused(state.nowMs);
    }
  }
}

/** Takes it out of the count, to be announced again from the given time. */
export function shelve(state: State, item: Intervention, forMs: number): void {
  item.stage = 'waiting';
  item.dueMs = state.nowMs + forMs;
  item.noticed = false;
  item.expiresMs = state.situation.observed.attendedMs + forMs + UNSEEN_LIFE_MS;
  state.actions.push({ type: 'shelve', intervention: item.need.need });
}
