import type { Policy } from './policy';
import { afterIdle, atBoundary } from './wait';

/** With no boundary in sight, a pause this long has to do. It keeps help within a minute. */
const BOUNDARY_PATIENCE_MS = 30_000;

const plain = { considerate: false, answersRequests: true };

export const boundary: Policy = {
  ...plain,
  plan: (context) => atBoundary(context) ?? afterIdle(context, BOUNDARY_PATIENCE_MS),
};

export const idle: Policy = {
  ...plain,
  plan: (context) => afterIdle(context, context.settings.idleMs),
};

export const immediate: Policy = {
  ...plain,
  plan: ({ nowMs }) => ({ type: 'show', atMs: nowMs, reason: 'not-typing' }),
};

export const onDemand: Policy = {
  ...plain,
  plan: () => ({ type: 'hold', reason: 'on-demand' }),
};

export const silent: Policy = {
  ...plain,
  answersRequests: false,
  plan: () => ({ type: 'hold', reason: 'silent' }),
};
