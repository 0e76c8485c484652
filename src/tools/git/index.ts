import type { Workspace } from '../workspace';

export interface Git {
  hasUncommittedChanges(uri: string): Promise<boolean>;
}

export function createGit(workspace: Workspace): Git {
  void workspace;
  return { hasUncommittedChanges: () => Promise.resolve(true) };
}
