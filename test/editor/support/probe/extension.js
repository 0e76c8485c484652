import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import * as vscode from 'vscode';

/** Runs the functions that the test sends, and answers with their results. See ../probe.ts. */
export function activate() {
  const socket = connect(process.env.LULL_PROBE);
  // The test may end first.
  const lines = createInterface(socket).on('error', () => socket.destroy());
  lines.on('line', async (line) => {
    const { id, source, argument } = JSON.parse(line);
    try {
      const value = await new Function(`return ${source}`)()(vscode, argument);
      socket.write(`${JSON.stringify({ id, value })}\n`);
    } catch (error) {
      socket.write(`${JSON.stringify({ id, error: String(error) })}\n`);
    }
  });
}
