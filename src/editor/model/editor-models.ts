import * as vscode from 'vscode';
import { messageOf } from '../../contract/bad-input';
import type { EditorModelReply, EditorModelRequest } from '../../contract/model';

const JUSTIFICATION = 'Lull uses it to prepare and check suggestions.';

/** How settings name one of the editor's models. */
export function nameOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

/** Sends the engine's requests to the editor's own models. */
export class EditorModels {
  private isUserWaiting = false;

  constructor(private readonly access: vscode.LanguageModelAccessInformation) {}

  /** A first request brings up a consent dialog, so it may be made only while the user waits. */
  async whileUserWaits<Result>(work: () => Promise<Result>): Promise<Result> {
    this.isUserWaiting = true;
    try {
      return await work();
    } finally {
      this.isUserWaiting = false;
    }
  }

  async ask(
    request: EditorModelRequest,
    token: vscode.CancellationToken,
  ): Promise<EditorModelReply> {
    const { name, prompt, maxCharacters } = request;
    const model = (await vscode.lm.selectChatModels()).find((it) => nameOf(it) === name);
    if (!model) return { status: 'unreachable', cause: `VS Code has no model named ${name} now.` };
    if (!this.isUserWaiting && this.access.canSendRequest(model) !== true) {
      const cause = 'VS Code has not allowed Lull to use it. Run Lull: Choose Model.';
      return { status: 'unauthorised', cause };
    }

    const cancellation = new vscode.CancellationTokenSource();
    const listener = token.onCancellationRequested(() => cancellation.cancel());
    try {
      const messages = [vscode.LanguageModelChatMessage.User(prompt)];
      const response = await model.sendRequest(
        messages,
        { justification: JUSTIFICATION },
        cancellation.token,
      );
      let text = '';
      for await (const piece of response.text) {
        text += piece;
        if (text.length <= maxCharacters) continue;
        cancellation.cancel();
        return { status: 'cut-off', cause: "The model's answer ran on too long." };
      }
      return { status: 'ok', text };
    } catch (error) {
      return { status: statusOf(error), cause: messageOf(error) };
    } finally {
      listener.dispose();
      cancellation.dispose();
    }
  }
}

function statusOf(error: unknown): Exclude<EditorModelReply['status'], 'ok'> {
  const code = error instanceof vscode.LanguageModelError ? error.code : undefined;
  if (code === 'NoPermissions') return 'unauthorised';
  return code === 'Blocked' ? 'quota' : 'rejected';
}
