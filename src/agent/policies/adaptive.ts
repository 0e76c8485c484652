import type { Policy } from './policy';
import { afterIdle, atBoundary } from './wait';

export const adaptive: Policy = {
  considerate: true,
  answersRequests: true,
  plan: (context) => atBoundary(context) ?? afterIdle(context, 15_000),
};
