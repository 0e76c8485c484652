// Measures replay and export against only reading and parsing the same log.
import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { loadProduct } from './product.mjs';

const EDITS = 400_000;
const EDITS_PER_NEED = 200;
const ROUNDS = 3;
const TARGET_RATIO = 3;

const product = await loadProduct(
  ...['agent/agent', 'agent/memory', 'agent/ticks', 'contract/settings', 'log/writer'],
  ...['analysis/replay', 'analysis/export', 'analysis/formats'],
);
const scratch = mkdtempSync(join(tmpdir(), 'lull-bench-'));
const path = join(scratch, 'session.jsonl');

try {
  writeSession();
  const request = { paths: [path], onProblem: fail };
  const [format] = product.FORMATS;
  const parseMs = await medianMs(parseOnly);
  for (const [name, work] of Object.entries({
    Replay: async () => (await product.replayLogs(request)).mismatches === 0 || fail('mismatch'),
    Export: () => product.exportTables({ ...request, out: join(scratch, 'tables'), format }),
  })) {
    const ratio = (await medianMs(work)) / parseMs;
    console.log(`${name}: ${ratio.toFixed(2)} times parsing (target ${TARGET_RATIO})`);
    if (ratio > TARGET_RATIO) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true });
}

function fail(problem) {
  throw new Error(JSON.stringify(problem));
}

async function medianMs(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const startMs = performance.now();
    await work();
    times.push(performance.now() - startMs);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

async function parseOnly() {
  let rest = '';
  for await (const chunk of createReadStream(path, 'utf8')) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop();
    for (const line of lines) JSON.parse(line);
  }
}

/** A simulated typist, whose needs go through the real agent and are accepted once shown. */
function writeSession() {
  const random = mersenne(1);
  const names = { session: 'bench', participant: 'bench', condition: null, simulated: true };
  const versions = { version: 1, lullVersion: '0', editorVersion: null, platform: 'bench' };
  const header = { type: 'header', format: 'lull-log', ...names, ...versions };
  const writer = new product.LogWriter({
    path,
    header: { ...header, startedAt: 0, remote: false },
    onProblem: fail,
    onErased: fail,
  });
  const start = { seed: 1, settings: product.DEFAULT_AGENT_SETTINGS, memory: product.NEW_MEMORY };
  const agent = new product.Agent({ type: 'started', t: 0, at: 0, ...start });
  const replies = [];
  let t = 0;

  const log = ({ actions, ...event }) => {
    writer.append(actions.length > 0 ? { ...event, actions } : event);
    replies.push(...actions.flatMap(replyTo));
  };
  const record = (fields) => {
    const event = { ...fields, t, at: t };
    for (const tick of product.ticksBefore(agent, event)) log(tick);
    log({ ...event, actions: agent.step(event) });
  };

  record({ type: 'started', ...start });
  for (let edit = 0; edit < EDITS; edit++) {
    const isPause = uniformInt(random, 0, 39) === 0;
    t += uniformInt(random, 80, isPause ? 30_000 : 400);
    const id = edit.toString(16).padStart(12, '0');
    const shape = { inserted: 1, deleted: 0, newlines: 0, endsWith: 'word', lineBalanced: true };
    record({
      type: 'edit',
      file: 'f'.repeat(12),
      origin: 'typing',
      offset: edit,
      line: 1,
      ...shape,
    });
    if (edit % EDITS_PER_NEED === 0) {
      const traits = { scope: 'within-task', horizon: 'immediate', trigger: 'event' };
      record({
        type: 'need',
        need: id,
        key: id,
        kind: 'fix',
        urgent: false,
        costly: true,
        ...traits,
      });
    }
    while (replies.length > 0) record(replies.shift());
  }
  writer.close();
}

function replyTo({ type, need, intervention }) {
  if (type === 'show') return { type: 'accepted', intervention };
  if (type !== 'start-job') return [];
  const size = { files: 1, chars: 10, lines: 1, hasPlace: true };
  const help = { checked: true, confidence: 0.9, ...size, patternsOnAll: [], patternsOnAny: [] };
  return { type: 'job-ended', need, result: 'ready', durationMs: 50, help };
}
