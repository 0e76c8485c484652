import { createFollowUp } from '../follow-up';
import { createImplement } from '../implement';
import { createNextTask } from '../next-task';
import { createRepair } from '../repair';
import { createReview } from '../review';
import type { Skill } from '../skill';
import type { ModelTools } from './tools';

export { folderNotes } from './notes';
export type { ModelTools } from './tools';

/** The skills that need a language model. */
export function createModelSkills(tools: ModelTools): Skill[] {
  const factories = [createRepair, createImplement, createReview, createNextTask, createFollowUp];
  return factories.map((create) => create(tools));
}
