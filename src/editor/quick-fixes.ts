import * as vscode from 'vscode';
import type { Patch, Problem, QuickFix } from '../contract/help';
import { fromRange, toRange } from './ranges';
import { openDocument } from './senses/documents';

/** How many of the fixes may have their edit worked out on request. */
const MOST_RESOLVED = 10;

/** A language extension that hangs must not hold up every skill. */
const LIMIT_MS = 10_000;

/** The language's own fixes for an error, as far as they are plain text edits. */
export async function quickFixes(ask: { uri: string; problem: Problem }): Promise<QuickFix[]> {
  const { uri, problem } = ask;
  const document = openDocument(uri);
  if (!document) return [];
  const { version } = document;

  let timer: NodeJS.Timeout | undefined;
  const actions = await Promise.race([
    vscode.commands.executeCommand<vscode.CodeAction[] | undefined>(
      'vscode.executeCodeActionProvider',
      document.uri,
      toRange(problem.range),
      vscode.CodeActionKind.QuickFix.value,
      MOST_RESOLVED,
    ),
    new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), LIMIT_MS))),
  ]).catch(() => undefined);
  clearTimeout(timer);

  const fixes: QuickFix[] = [];
  for (const { title, isPreferred, edit, disabled, diagnostics } of actions ?? []) {
    // The range may hold other problems too.
    const isOthers =
      diagnostics?.length && !diagnostics.some((it) => it.message === problem.message);
    const patches = edit && !disabled && !isOthers ? await patchesOf(edit) : [];
    if (patches.length > 0) fixes.push({ title, preferred: isPreferred === true, patches });
  }
  return document.version === version ? fixes : [];
}

async function patchesOf(edit: vscode.WorkspaceEdit): Promise<Patch[]> {
  try {
    return await Promise.all(
      edit.entries().map(async ([uri, edits]) => ({
        uri: uri.toString(),
        baseText: (await vscode.workspace.openTextDocument(uri)).getText(),
        changes: edits.map(({ range, newText }) => ({ range: fromRange(range), text: newText })),
      })),
    );
  } catch {
    // It creates a file, which a text edit cannot do.
    return [];
  }
}
