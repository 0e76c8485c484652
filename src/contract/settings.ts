import * as z from 'zod';
import { SleepSettings } from './scheduling';
import { Count, Depth, PolicyName } from './vocabulary';

/** The settings that steer the agent. They are logged, so that a replay has them. */
export const AgentSettings = z.object({
  policy: PolicyName.describe('The timing policy.'),
  idleMs: Count.describe("The `idle` policy's wait."),
  hourlyBudget: Count.describe('Most deliveries in an hour under `adaptive`.'),
  probability: z
    .number()
    .gt(0)
    .max(1)
    .describe('Chance of showing at an available decision point; below 1 it is micro-randomised.'),
  hints: z.boolean().describe('Whether end-of-line hints are allowed.'),
  toasts: z.boolean().describe('Whether toasts are allowed.'),
  depth: Depth.optional().describe("A study's fixed depth, which replaces the depth rules."),
  sleep: SleepSettings.optional().describe('For sleep-time work. Without them there is none.'),
});
export type AgentSettings = z.infer<typeof AgentSettings>;

export const DEFAULT_AGENT_SETTINGS: AgentSettings = {
  policy: 'adaptive',
  // What the assistants that wait a fixed time use.
  idleMs: 5000,
  // One delivery in five minutes on average.
  hourlyBudget: 12,
  probability: 1,
  hints: true,
  toasts: false,
};

/** One entry of `lull.checkers`: a language server that checks fixes privately. */
export const CheckerSetting = z.object({
  languages: z.array(z.string().min(1)).min(1),
  command: z.array(z.string().min(1)).min(1),
  name: z.string().min(1).optional(),
  initializationOptions: z.unknown().optional(),
});
export type CheckerSetting = z.infer<typeof CheckerSetting>;
