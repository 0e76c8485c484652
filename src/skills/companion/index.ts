import type { Git } from '../../tools/git';
import type { Workspace } from '../../tools/workspace';
import type { Skill } from '../skill';

export function createCompanion(tools: { workspace: Workspace; git: Git }): Skill {
  void tools;
  return { kind: 'companion', label: 'Forgotten companions', observe: () => false, notice: () => Promise.resolve([]) };
}
