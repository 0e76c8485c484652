// The baseline: an extension that only syncs documents through vscode-languageclient.
const { LanguageClient, TransportKind } = require('./languageclient.js');

exports.activate = async (context) => {
  const client = new LanguageClient(
    'baseline',
    { module: context.asAbsolutePath('server.js'), transport: TransportKind.ipc },
    { documentSelector: [{ scheme: 'file' }] },
  );
  context.subscriptions.push(client);
  await client.start();
  return { changes: () => client.sendRequest('changes') };
};
