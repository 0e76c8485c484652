import { fork } from 'node:child_process';
import {
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
} from 'vscode-languageserver/node';

/** The engine that was started last. */
export const engine = { process: null };

/** Does for the supervisor what the editor's language client does, over the same protocol. */
export function createConnection({ enginePath, start, handlers, services, onClosed }) {
  const child = (engine.process = fork(enginePath, ['--node-ipc']));
  const link = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
  const ended = new Promise((resolve) => child.once('exit', resolve));
  // A write to an engine that was just killed.
  child.on('error', () => undefined);
  void ended.then((code) => {
    if (code) console.error(`The engine ended by itself, with status ${code}.`);
    link.dispose();
    onClosed();
  });
  for (const [method, handler] of Object.entries(handlers)) link.onNotification(method, handler);
  link.onNotification('window/logMessage', ({ type, message }) => {
    if (type === 1) console.error(message);
  });
  for (const [method, service] of Object.entries(services ?? {})) link.onRequest(method, service);
  link.listen();
  const whileAlive = (send) =>
    Promise.race([send(), ended.then(() => Promise.reject(new Error('The engine ended.')))]);
  const sendRequest = async (...message) => whileAlive(() => link.sendRequest(...message));
  const sendNotification = async (...message) => link.sendNotification(...message);
  return {
    sendRequest,
    sendNotification,
    async start() {
      await sendRequest('initialize', { capabilities: {}, initializationOptions: start });
      await sendNotification('initialized', {});
    },
    async dispose() {
      child.kill();
      await ended;
    },
  };
}
