import { homedir } from 'node:os';
import type * as vscode from 'vscode';
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  TransportKind,
} from 'vscode-languageclient/node';
import type { AsksEditor, EngineStart, ToEditor } from '../../contract/messages';
import { WATCHED_SCHEMES } from '../senses/documents';

export type EngineHandlers = { [Method in keyof ToEditor]: (message: ToEditor[Method]) => void };

export type EditorServices = {
  [Method in keyof AsksEditor]: (
    message: AsksEditor[Method][0],
    token: vscode.CancellationToken,
  ) => Promise<AsksEditor[Method][1]>;
};

export interface ConnectionOptions {
  enginePath: string;
  output: vscode.LogOutputChannel;
  start: EngineStart;
  handlers: EngineHandlers;
  services: EditorServices;
  onClosed: () => void;
}

/** Lull restarts its engine by itself, so the client's own pop-ups would only be noise. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** A client for one run of the engine. It is not started yet. */
export function createConnection(options: ConnectionOptions): LanguageClient {
  const { enginePath, output, start, handlers, services, onClosed } = options;
  const client = new QuietClient(
    'lull.engine',
    'Lull',
    // By default it would start in the workspace, where Windows looks first for git and taskkill.
    { module: enginePath, transport: TransportKind.ipc, options: { cwd: homedir() } },
    {
      documentSelector: WATCHED_SCHEMES.map((scheme) => ({ scheme })),
      outputChannel: output,
      initializationOptions: start,
      initializationFailedHandler(error: Error) {
        output.error(error);
        return false;
      },
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed() {
          onClosed();
          return { action: CloseAction.DoNotRestart, handled: true, message: 'The engine ended.' };
        },
      },
    },
  );
  for (const [method, handler] of Object.entries(handlers)) client.onNotification(method, handler);
  client.onRequest('lull/quickFixes', services['lull/quickFixes']);
  client.onRequest('lull/askModel', services['lull/askModel']);
  return client;
}
