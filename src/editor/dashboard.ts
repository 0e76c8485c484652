import * as vscode from 'vscode';

export async function showDashboard(
  context: vscode.ExtensionContext,
  dataFolder: string,
): Promise<void> {
  await vscode.window.showInformationMessage(context.extension.id + dataFolder);
}
