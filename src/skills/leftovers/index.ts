import type { Git } from '../../tools/git';
import type { Workspace } from '../../tools/workspace';
import type { Skill } from '../skill';

export function createLeftovers(tools: { workspace: Workspace; git: Git }): Skill {
  void tools;
  return { kind: 'leftovers', label: 'Leftovers before a commit', observe: () => false, notice: () => Promise.resolve([]) };
}
