// A language server in which the word BAD is an error. Its arguments are a way to behave, or to
// misbehave, and a file to which each start adds its process id.
import { appendFileSync, readFileSync } from 'node:fs';
import * as lsp from 'vscode-languageserver-protocol/node';

const [mode, pidFile] = process.argv.slice(2);
appendFileSync(pidFile, `${process.pid}\n`);
const isFirstStart = readFileSync(pidFile, 'utf8').trim().split('\n').length === 1;
const connection = lsp.createMessageConnection(process.stdin, process.stdout);
const texts = new Map();
let word = 'BAD';
let cancelled = false;

const errorsIn = (uri) =>
  texts
    .get(uri)
    .split('\n')
    .flatMap((text, line) => {
      const start = { line, character: text.indexOf(word) };
      const error = { range: { start, end: start }, message: 'Bad.', code: 7, severity: 1 };
      return start.character < 0 ? [] : [error, { ...error, code: 8, severity: 2 }];
    });

function changed({ uri, version }, text) {
  const isSame = texts.get(uri) === text;
  texts.set(uri, text);
  const publish = (diagnostics) =>
    connection.sendNotification('textDocument/publishDiagnostics', {
      uri,
      diagnostics,
      version: mode === 'push-unversioned' ? undefined : version,
    });
  if (mode === 'push-slowly') {
    const progress = (kind) =>
      connection.sendNotification('$/progress', { token: version, value: { kind } });
    progress('begin');
    publish([]);
    setTimeout(() => publish(errorsIn(uri)).then(() => progress('end')), 800);
  } else if (mode.startsWith('push') && !(mode === 'push-on-change' && isSame)) {
    publish(errorsIn(uri));
  }
}

connection.onRequest('initialize', ({ initializationOptions }) => {
  word = initializationOptions?.word ?? word;
  const pulls = !mode.startsWith('push') && mode !== 'register';
  return { capabilities: { textDocumentSync: 1, diagnosticProvider: pulls ? {} : undefined } };
});
connection.onNotification('textDocument/didOpen', ({ textDocument }) => {
  changed(textDocument, textDocument.text);
  if (mode !== 'register') return;
  connection.sendRequest('client/registerCapability', {
    registrations: [{ id: '1', method: 'textDocument/diagnostic', registerOptions: {} }],
  });
});
connection.onNotification('textDocument/didChange', ({ textDocument, contentChanges }) =>
  changed(textDocument, contentChanges[0].text),
);
connection.onRequest('textDocument/diagnostic', ({ textDocument }) => {
  if (mode === 'crash' || (mode === 'crash-once' && isFirstStart)) process.exit(3);
  if (mode === 'hang' || (mode === 'hang-once' && isFirstStart)) return new Promise(() => {});
  if (mode === 'cancel-once' && !cancelled) {
    cancelled = true;
    return new lsp.ResponseError(lsp.LSPErrorCodes.ServerCancelled, 'Loading.');
  }
  return { kind: 'full', items: errorsIn(textDocument.uri) };
});
connection.onClose(() => process.exit());
connection.listen();
