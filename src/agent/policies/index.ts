import type { PolicyName } from '../../contract/vocabulary';
import { adaptive } from './adaptive';
import { boundary, idle, immediate, onDemand, silent } from './fixed';
import type { Plan, PlanContext, Policy } from './policy';

export const POLICIES: Record<PolicyName, Policy> = {
  adaptive,
  boundary,
  idle,
  immediate,
  'on-demand': onDemand,
  silent,
};

/** The chosen policy's plan, moved out of the past and out of typing. No policy can skip this. */
export function planDelivery(context: PlanContext): Plan {
  const plan = POLICIES[context.settings.policy].plan(context);
  if (plan.type === 'hold') return plan;
  const { typingEndsMs } = context.situation.observed;
  return { ...plan, atMs: Math.max(plan.atMs, context.nowMs, typingEndsMs) };
}
