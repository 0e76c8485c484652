import type { Reason } from '../../contract/actions';
import type { AgentSettings } from '../../contract/settings';
import type { Situation } from '../situation';

/** Says when waiting help should be shown. It keeps no state of its own. */
export interface Policy {
  /** Whether the hourly budget, the back-off and the gates of trust and acceptance apply. */
  readonly considerate: boolean;
  /** Whether it delivers even when the developer asks. */
  readonly answersRequests: boolean;
  /** What to do if nothing else happens. The agent asks again after every event. */
  plan(context: PlanContext): Plan;
}

export interface PlanContext {
  nowMs: number;
  situation: Situation;
  settings: AgentSettings;
  /** The batch of waiting help. */
  waiting: {
    /** When the oldest became ready. */
    sinceMs: number;
    urgent: boolean;
    /** The number of accepts expected: the sum of the chances. */
    benefit: number;
  };
  /** From 0 to 1: trust in Lull's timing, against `PRIOR_TRUST` for a new user. */
  timingTrust: number;
}

export type Plan =
  /** `atMs` is a whole number. The agent itself keeps it out of typing. */
  { type: 'show'; atMs: number; reason: Reason } | { type: 'hold'; reason: Reason };
