import type { Workspace } from '../../tools/workspace';
import type { Skill } from '../skill';

export function createHalfDone(tools: { workspace: Workspace }): Skill {
  void tools;
  return { kind: 'half-done', label: 'Changes half done', observe: () => false, notice: () => Promise.resolve([]) };
}
