import type { Checkers } from '../tools/checkers';
import type { Git } from '../tools/git';
import type { Workspace } from '../tools/workspace';
import { createCompanion } from './companion';
import { createErrorFix } from './error-fix';
import { createHalfDone } from './half-done';
import { createLeftovers } from './leftovers';
import type { Skill } from './skill';
import { createStuck } from './stuck';

export interface Tools {
  workspace: Workspace;
  git: Git;
  checkers: Checkers;
}

export function createSkills(tools: Tools): Skill[] {
  return [
    createErrorFix({
      ...tools,
      hasUncommittedChanges: (uri) => tools.git.hasUncommittedChanges(uri),
    }),
    createHalfDone(tools),
    createLeftovers(tools),
    createCompanion(tools),
    createStuck(tools),
  ];
}
