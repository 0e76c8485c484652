import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { ensureDependencies } from './lib/dependencies.mjs';
import { startGroup } from './lib/process-group.mjs';
import { packageProgram, run } from './lib/programs.mjs';
import { ROOT, runScript, SetupError } from './lib/script.mjs';

// The smallest model that has a chat template. The tests are of the protocol, not of its answers.
const MODEL = process.env.LULL_TEST_MODEL || 'HuggingFaceTB/SmolLM2-135M-Instruct';
const CONTEXT_TOKENS = 4096;
const START_LIMIT_MS = 120_000;

await runScript(async () => {
  await ensureDependencies();
  const { DownloadRefused, fetchLlamaServer, fetchModel } = await import('./lib/model-install.mjs');
  const program = await fetchLlamaServer();
  let weights;
  try {
    weights = await fetchModel(MODEL, program);
  } catch (error) {
    if (!(error instanceof DownloadRefused)) throw error;
    const rule = '!'.repeat(80);
    console.error(`\n${rule}\nSKIPPED: NO MODEL TEST RAN. ${error.message}\n${rule}\n`);
    return;
  }
  await testWith(program, weights);
});

async function testWith(program, weights) {
  // The server is in a group of its own, which Ctrl+C does not reach. It is ended on exit.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
  const [port, key] = [await freePort(), randomUUID()];
  const options = {
    '--model': weights,
    '--alias': MODEL,
    '--host': '127.0.0.1',
    '--port': port,
    '--api-key': key,
    '--ctx-size': CONTEXT_TOKENS,
    '--parallel': 1,
    // More threads wait for each other on a busy machine.
    '--threads': 1,
  };
  const server = startGroup([program, ...Object.entries(options).flat().map(String)], process.env);
  try {
    if (!(await server.waitForOutput(/server is listening/, START_LIMIT_MS))) {
      throw new SetupError(`llama.cpp did not start.\n${server.output()}`);
    }
    const env = {
      ...process.env,
      LULL_TEST_BASE_URL: `http://127.0.0.1:${port}/v1`,
      LULL_TEST_MODEL: MODEL,
      LULL_TEST_KEY: key,
    };
    const vitest = [...packageProgram('vitest'), 'run', '--project', 'model'];
    await run([...vitest, ...process.argv.slice(2)], { cwd: ROOT, stdio: 'inherit', env });
  } finally {
    await server.stop();
  }
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}
