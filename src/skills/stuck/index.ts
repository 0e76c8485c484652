import type { Git } from '../../tools/git';
import type { Workspace } from '../../tools/workspace';
import type { Skill } from '../skill';

export function createStuck(tools: { workspace: Workspace; git: Git }): Skill {
  void tools;
  return { kind: 'stuck', label: 'Commands that keep failing', observe: () => false, notice: () => Promise.resolve([]) };
}
