// The baseline's server. It only counts, so that the benchmark can tell that the sync ran.
import { createConnection, TextDocumentSyncKind } from 'vscode-languageserver/node';

const connection = createConnection();
let changes = 0;
connection.onInitialize(() => ({
  capabilities: { textDocumentSync: TextDocumentSyncKind.Incremental },
}));
connection.onDidChangeTextDocument(() => changes++);
connection.onRequest('changes', () => changes);
connection.listen();
