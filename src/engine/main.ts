import { join } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  CancellationTokenSource,
  createConnection,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { messageOf } from '../contract/bad-input';
import type { AsksEditor, AsksEngine, EngineStart, ToEngine } from '../contract/messages';
import { createSkills } from '../skills';
import { folderNotes } from '../skills/assistant';
import { JOBS } from '../skills/sleep';
import { createCheckers } from '../tools/checkers';
import { createGit } from '../tools/git';
import { loadPrompts } from '../tools/prompts';
import type { OpenDocument } from '../tools/workspace';
import { systemClock } from './clock';
import { EditorMirror } from './editor-mirror';
import { Engine, folderOf } from './engine';
import { maskedFile, maskedText, runCheck } from './study-services';

const connection = createConnection();
const documents = new TextDocuments(TextDocument);

/** The client drops what comes before it has finished starting. */
const listening = new Promise((resolve) => connection.onInitialized(resolve));

async function send(method: string, message: object): Promise<void> {
  await listening;
  try {
    await connection.sendNotification(method, message);
  } catch {
    // The editor is gone, and this process is about to end.
  }
}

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

function answer<Method extends keyof AsksEngine>(
  method: Method,
  handler: (
    message: AsksEngine[Method][0],
  ) => Promise<AsksEngine[Method][1]> | AsksEngine[Method][1],
): void {
  connection.onRequest(method, handler as (message: unknown) => unknown);
}

function ask<Method extends keyof AsksEditor>(
  method: Method,
  message: AsksEditor[Method][0],
  abort?: AbortSignal,
): Promise<AsksEditor[Method][1]> {
  const cancellation = new CancellationTokenSource();
  abort?.addEventListener('abort', () => cancellation.cancel(), { once: true });
  return connection.sendRequest(method, message, cancellation.token);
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
    (problem) => ask('lull/quickFixes', problem),
  );
  const checkers = createCheckers({
    workspace,
    tsserverPath: start.editor.tsserverPath,
    settings: () => workspace.surroundings.checkers,
    onProblem: (message) => connection.console.warn(message),
  });
  const folder = folderOf(start);
  const prompts = loadPrompts([
    start.experiment?.promptFolder ?? join(folder, 'prompts'),
    join(__dirname, '..', 'prompts'),
  ]);
  const engine = await Engine.open({
    start,
    workspace,
    skills: (models) =>
      createSkills({
        workspace,
        checkers,
        git: createGit(workspace),
        prompts,
        model: () => models.usable('interaction'),
        notes: folderNotes(folder),
        judge: () => models.judge,
        judgeModel: () => models.usable('judge'),
        rewardModel: () => models.rewardModel,
      }),
    sleepTools: (models) => ({
      jobs: JOBS,
      options: () => ({
        tsserverPath: start.editor.tsserverPath,
        assistant: {
          model: () => models.usable('sleep'),
          prompts,
          mayRunModelCode: workspace.surroundings.mayRunModelCode ?? false,
        },
      }),
    }),
    askEditorModel: (request, abort) => ask('lull/askModel', request, abort),
    clock: systemClock(start.session.originMs),
    send: (method, message) => void send(method, message),
    onError,
  });
  process.once('exit', () => {
    engine.close();
    checkers.dispose();
  });

  const { signals, models, sleep } = engine;
  documents.onDidOpen(({ document }) => signals.opened(document.uri, document.getText()));
  documents.onDidClose(({ document }) => signals.closed(document.uri));
  answer('lull/flush', () => engine.flush().then(() => null));
  answer('lull/listModels', (endpoint) => models.list(endpoint));
  answer('lull/checkModel', (choice) => models.check(choice));
  answer('lull/lastRequest', () => models.lastRequest);
  answer('lull/runCheck', (request) => runCheck(request, workspace));
  answer('lull/mask', (request) => maskedText(request, workspace));
  answer('lull/maskedFile', (request) => maskedFile(request, workspace));
  if (sleep) {
    answer('lull/workNow', () => sleep.workNow().then(() => null));
    answer('lull/testCommands', () => sleep.testCommands());
    answer('lull/approveCommand', (it) => sleep.approve(it.folder, it.command).then(() => null));
    answer('lull/closeDigest', () => sleep.closeDigest().then(() => null));
  }
  listen('lull/model', (setup) => models.configure(setup));
  listen('lull/scripts', ({ set }) => engine.scripts.follow(set));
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
