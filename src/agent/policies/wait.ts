import type { Plan, PlanContext } from './policy';

/** Shows once there has been no edit for so long. */
export function afterIdle({ situation, waiting }: PlanContext, idleMs: number): Plan {
  const atMs = (situation.observed.lastEditMs ?? waiting.sinceMs) + idleMs;
  return { type: 'show', atMs, reason: 'long-pause' };
}

/** Shows at the current boundary, if there is one. */
export function atBoundary({ situation, nowMs }: PlanContext): Plan | undefined {
  const boundary = situation.observed.freshBoundary(nowMs);
  return boundary ? { type: 'show', atMs: boundary.settledAtMs, reason: 'good-moment' } : undefined;
}
