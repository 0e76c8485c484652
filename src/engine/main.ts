import { TextDocument } from 'vscode-languageserver-textdocument';
import { createConnection, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { messageOf } from '../contract/bad-input';
import type { QuickFix } from '../contract/help';
import { FLUSH_REQUEST, QUICK_FIXES_REQUEST } from '../contract/messages';
import type { EngineStart, ToEngine } from '../contract/messages';
import { createSkills } from '../skills';
import { createCheckers } from '../tools/checkers';
import { createGit } from '../tools/git';
import type { OpenDocument } from '../tools/workspace';
import { systemClock } from './clock';
import { EditorMirror } from './editor-mirror';
import { Engine } from './engine';

const connection = createConnection();
const documents = new TextDocuments(TextDocument);

function onError(error: unknown): void {
  connection.console.error((error instanceof Error ? error.stack : undefined) ?? messageOf(error));
}

function asOpen(document: TextDocument): OpenDocument {
  return { uri: document.uri, language: document.languageId, text: document.getText() };
}

function listen<Method extends keyof ToEngine>(
  method: Method,
  handler: (message: ToEngine[Method]) => void,
): void {
  connection.onNotification(method, handler);
}

async function serve(start: EngineStart): Promise<void> {
  const workspace = new EditorMirror(
    start.surroundings,
    {
      all: () => documents.all().map(asOpen),
      get(uri) {
        const document = documents.get(uri);
        return document && asOpen(document);
      },
    },
    (ask) => connection.sendRequest<QuickFix[]>(QUICK_FIXES_REQUEST, ask),
  );
  const checkers = createCheckers({
    workspace,
    tsserverPath: start.editor.tsserverPath,
    settings: () => workspace.surroundings.checkers,
    onProblem: (message) => connection.console.warn(message),
  });
  const engine = await Engine.open({
    start,
    workspace,
    skills: createSkills({ workspace, checkers, git: createGit(workspace) }),
    clock: systemClock(start.session.originMs),
    // Sending fails only when the editor is gone, and then this process is about to end.
    send: (method, message) => void connection.sendNotification(method, message).catch(() => null),
    onError,
  });
  process.once('exit', () => {
    engine.close();
    checkers.dispose();
  });

  const { signals } = engine;
  documents.onDidOpen(({ document }) => signals.opened(document.uri, document.getText()));
  documents.onDidClose(({ document }) => signals.closed(document.uri));
  connection.onRequest(FLUSH_REQUEST, () => engine.flush());
  listen('lull/sensed', ({ items }) => {
    for (const item of items) {
      try {
        engine.sense(item);
      } catch (error) {
        onError(error);
      }
    }
  });
  listen('lull/surroundings', (surroundings) => {
    workspace.surroundings = surroundings;
    signals.add({ type: 'started' });
  });
  listen('lull/problems', ({ uri, problems }) => {
    workspace.setProblems(uri, problems);
    signals.add({ type: 'problems', uri });
  });
  listen('lull/cursor', (cursor) => {
    workspace.cursorAt = cursor;
  });
  listen('lull/repository', ({ uri }) => {
    signals.add({ type: 'git', root: URI.parse(uri).fsPath, change: 'changed' });
  });
}

connection.onInitialize(async ({ initializationOptions }) => {
  await serve(initializationOptions as EngineStart);
  return { capabilities: { textDocumentSync: TextDocumentSyncKind.Incremental } };
});
// By default this signal ends the process without its exit handlers.
process.once('SIGTERM', () => process.exit(0));
documents.listen(connection);
connection.listen();
