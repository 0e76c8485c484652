import { createRepair } from '../repair';
import type { Skill } from '../skill';
import type { ModelTools } from './tools';

export type { ModelTools } from './tools';

/** The skills that need a language model. */
export function createModelSkills(tools: ModelTools): Skill[] {
  return [createRepair].map((create) => create(tools));
}
