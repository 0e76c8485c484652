import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import { now, type Reporter } from '../reporter';

// The part of the built-in Git extension's API that Lull uses.
interface GitExtension {
  enabled: boolean;
  onDidChangeEnablement: vscode.Event<boolean>;
  getAPI(version: 1): {
    git: { path: string };
    repositories: Repository[];
    onDidOpenRepository: vscode.Event<Repository>;
  };
}

interface Repository {
  rootUri: vscode.Uri;
  state: {
    HEAD?: { name?: string; commit?: string };
    indexChanges: { uri: vscode.Uri }[];
    workingTreeChanges: { uri: vscode.Uri }[];
    onDidChange: vscode.Event<void>;
  };
}

/** Senses commits, branch changes and staging, wherever they are made. */
export class GitSense implements vscode.Disposable {
  private readonly moved = new vscode.EventEmitter<void>();
  /** HEAD moved other than by a commit, so files may have changed under the developer. */
  readonly onDidMove = this.moved.event;

  private readonly listeners: { dispose(): unknown }[] = [this.moved];
  private isConnected = false;

  constructor(private readonly reporter: Reporter) {
    // The Git extension appears only once the workspace is trusted.
    this.listeners.push(vscode.extensions.onDidChange(() => void this.connect()));
    void this.connect();
  }

  dispose(): void {
    vscode.Disposable.from(...this.listeners).dispose();
  }

  private async connect(): Promise<void> {
    const git = await vscode.extensions
      .getExtension<GitExtension>('vscode.git')
      ?.activate()
      .then(undefined, () => undefined);
    if (!git || this.isConnected) return;
    if (!git.enabled) {
      this.listeners.push(git.onDidChangeEnablement(() => void this.connect()));
      return;
    }
    this.isConnected = true;
    const api = git.getAPI(1);
    this.listeners.push(api.onDidOpenRepository((it) => this.watch(it, api.git.path)));
    for (const repository of api.repositories) this.watch(repository, api.git.path);
  }

  private watch({ rootUri, state }: Repository, gitPath: string): void {
    const repository = rootUri.toString();
    const stagedNow = (): string => state.indexChanges.map(({ uri }) => uri.path).join('\0');
    let head = state.HEAD;
    let staged = stagedNow();
    let unstaged = new Set<string>();

    const compare = async (): Promise<void> => {
      const when = now();
      const before = { head, staged, unstaged };
      head = state.HEAD ?? head;
      staged = stagedNow();
      unstaged = new Set(state.workingTreeChanges.map(({ uri }) => uri.path));
      // Staging a file again leaves the list of staged files as it was.
      const restaged = state.indexChanges.some(
        ({ uri: { path } }) => before.unstaged.has(path) && !unstaged.has(path),
      );
      const files = state.indexChanges.length;
      const switched = before.head !== undefined && before.head.name !== head?.name;
      const advanced = before.head !== undefined && before.head.commit !== head?.commit;
      const committed = advanced && (await lastMoveWasCommit(gitPath, rootUri.fsPath));

      if (switched || (advanced && !committed)) {
        this.reporter.report({ type: 'branch', repository }, when);
        this.moved.fire();
      }
      if (committed) this.reporter.report({ type: 'commit', repository }, when);
      if (staged !== before.staged || restaged)
        this.reporter.report({ type: 'staged', repository, files }, when);
      this.reporter.notify('lull/repository', { uri: repository });
    };
    this.listeners.push(state.onDidChange(() => void compare()));
  }
}

/** Only the reflog tells a commit from a pull or a reset. Its subjects are never translated. */
async function lastMoveWasCommit(gitPath: string, cwd: string): Promise<boolean> {
  const args = ['log', '--walk-reflogs', '-1', '--no-show-signature', '--format=%gs', 'HEAD', '--'];
  const result = await promisify(execFile)(gitPath, args, { cwd, windowsHide: true }).catch(
    () => null,
  );
  return result?.stdout.startsWith('commit') ?? false;
}
