import * as vscode from 'vscode';

export async function labelTrace(
  context: vscode.ExtensionContext,
  file?: vscode.Uri,
): Promise<void> {
  await vscode.window.showInformationMessage(context.extension.id + String(file));
}
