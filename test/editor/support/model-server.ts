import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A loopback model that answers by rule. `reply` gets the instructions and the message. */
export async function modelServer(reply: (system: string, user: string) => object) {
  const requests: { url?: string; authorization?: string; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ url: request.url, authorization: request.headers.authorization, body });
    response.setHeader('content-type', 'application/json');
    if (body === '')
      return response.end(JSON.stringify({ data: [{ id: 'small' }, { id: 'large' }] }));
    const [system, user] = JSON.parse(body).messages;
    const message = { content: JSON.stringify(reply(system.content, user.content)) };
    const usage = { prompt_tokens: 100, completion_tokens: 20 };
    response.end(JSON.stringify({ choices: [{ message, finish_reason: 'stop' }], usage }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
