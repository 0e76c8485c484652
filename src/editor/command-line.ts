import { execFile } from 'node:child_process';
import type * as vscode from 'vscode';

/** Runs the command line that ships with the extension, and gives the result that it prints. */
export function askCommandLine(
  context: vscode.ExtensionContext,
  args: readonly string[],
  variables: Record<string, string> = {},
): Promise<unknown> {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...variables };
  const words = [context.asAbsolutePath('dist/cli.js'), '--json', ...args];
  // Not the workspace, where Windows would look for programs first.
  const options = { env, cwd: context.extensionPath, windowsHide: true };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, words, options, (error, stdout, stderr) => {
      try {
        // A check that fails has a result too, beside its exit status.
        resolve(JSON.parse(stdout));
      } catch {
        const cause = [...stderr.matchAll(/^lull: (.*)$/gm)].at(-1)?.[1];
        reject(new Error(cause ?? error?.message ?? 'It gave no result.'));
      }
    });
  });
}
