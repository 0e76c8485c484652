import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../../src/tools/checkers/lsp-connection';

/** Answers the handshake and, in the same write, begins a message that it never ends. */
const HALTING_SERVER = String.raw`
  process.stdin.once('data', () => {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 0, result: { capabilities: {} } });
    const header = 'Content-Length: ' + body.length + '\r\n\r\n';
    process.stdout.write(header + body + header);
  });
`;

test('a server killed in mid-message leaves no timer to keep the process alive', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const link = connect(
    { command: [process.execPath, '-e', HALTING_SERVER], folders: [] },
    { onPull: vi.fn(), onPublish: vi.fn(), onProgress: vi.fn() },
  );
  await link.ready;
  link.kill();
  await expect(link.ended).rejects.toThrow('stopped');
  expect(vi.getTimerCount()).toBe(0);
});
