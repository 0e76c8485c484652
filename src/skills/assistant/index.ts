import type { Skill } from '../skill';
import type { ModelTools } from './tools';

export type { ModelTools } from './tools';

/** The skills that need a language model. */
export const createModelSkills: (tools: ModelTools) => Skill[] = () => [];
