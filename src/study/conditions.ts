import { DEFAULT_SLEEP_SETTINGS } from '../contract/scheduling';
import type { AgentSettings } from '../contract/settings';
import type { Condition, ScriptedIntervention, Study } from '../contract/study-file';
import type { PlannedStep } from './plan';

/** All of the agent's settings, so that none of the participant's own can show through. */
export function agentSettingsOf(condition: Condition): AgentSettings {
  const { policy, idleMs, hourlyBudget, probability, surfaces } = condition;
  return {
    policy,
    idleMs,
    hourlyBudget,
    probability,
    ...(condition.depth && { depth: condition.depth }),
    hints: surfaces.includes('hint'),
    toasts: surfaces.includes('toast'),
    sleep: { ...DEFAULT_SLEEP_SETTINGS, enabled: condition.sleep, afterMs: condition.sleepAfterMs },
  };
}

/** The scripted interventions that belong to this step. */
export function scriptsOf(study: Study, step: PlannedStep): ScriptedIntervention[] {
  const { condition } = step;
  if (step.kind !== 'task' || !condition) return [];
  return study.interventions.filter(
    (it) => it.task === step.task.id && it.conditions.includes(condition.name),
  );
}
