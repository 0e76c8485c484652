import { createServer, type Socket } from 'node:net';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import type * as vscode from 'vscode';
import { until } from './until';

/** It is sent as text, so it can use nothing but its parameters. Values travel as JSON. */
export type HostFunction<Argument, Result> = (
  api: typeof vscode,
  argument: Argument,
) => Result | PromiseLike<Result>;

/** The line to the probe extension in one window's extension host. */
export class Probe {
  private readonly waiting = new Map<
    number,
    (reply: { value?: unknown; error?: string }) => void
  >();
  private lastId = 0;

  constructor(private readonly socket: Socket) {
    createInterface(socket)
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const reply = JSON.parse(line);
        this.waiting.get(reply.id)?.(reply);
        this.waiting.delete(reply.id);
      });
    socket.on('close', () => {
      for (const answer of this.waiting.values()) answer({ error: 'The extension host ended.' });
    });
  }

  async evaluate<Argument, Result>(body: HostFunction<Argument, Result>, argument?: Argument) {
    if (this.socket.destroyed) throw new Error('The extension host ended.');
    const id = ++this.lastId;
    const { value, error } = await new Promise<{ value?: unknown; error?: string }>((answer) => {
      this.waiting.set(id, answer);
      this.socket.write(`${JSON.stringify({ id, source: String(body), argument })}\n`);
    });
    if (error !== undefined) throw new Error(error);
    return value as Result;
  }
}

export type Probes = ReturnType<typeof listenForProbes>;

/** Each extension host calls in once, on a socket that only this user can reach. */
export function listenForProbes(scratch: string) {
  const address =
    process.platform === 'win32' ? `\\\\.\\pipe\\${basename(scratch)}` : join(scratch, 'probe');
  const arrived: Probe[] = [];
  const server = createServer((socket) => arrived.push(new Probe(socket))).listen(address);
  return {
    address,
    next: () => until('the extension host to start', () => arrived.shift()),
    close: () => void server.close(),
  };
}
