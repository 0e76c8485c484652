// Loaded into the engine before its own code. Time passes only when the editor says so, and stands
// still while the engine waits for the disk, git, a checker or the editor.
const { ChildProcess } = require('node:child_process');
const { setImmediate: nextTurn, setTimeout: sleep } = require('node:timers/promises');

const timers = new Set();
const [startAt, startNs] = [Date.now(), process.hrtime.bigint()];
let nowMs = 0;

Date.now = () => startAt + nowMs;
process.hrtime.bigint = () => startNs + BigInt(nowMs) * 1_000_000n;
globalThis.setTimeout = (callback, delayMs, ...values) => {
  const ring = () => callback(...values);
  const timer = { dueMs: nowMs + Math.max(1, Math.ceil(delayMs)), ring, unref: () => timer };
  timers.add(timer);
  return timer;
};
globalThis.clearTimeout = (timer) => timers.delete(timer);

/** For the editor and each running child, what it still owes the engine. */
const owed = new Map();
let checkersStarted = [];
let checkedMs = 0;

function followRequests(peer, idOfRequest, idOfAnswer) {
  const ids = new Set();
  const send = peer.send.bind(peer);
  owed.set(peer, ids);
  peer.send = (message, ...rest) => {
    if (idOfRequest(message) !== undefined) ids.add(idOfRequest(message));
    return send(message, ...rest);
  };
  peer.on('message', (message) => ids.delete(idOfAnswer(message)));
}

followRequests(
  process,
  ({ method, id }) => (method ? id : undefined),
  ({ method, id }) => (method ? undefined : id),
);

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const result = spawn.call(this, options);
  // Of its children, only tsserver has a channel.
  if (this.send) {
    checkersStarted.push(this.pid);
    followRequests(
      this,
      (request) => request.seq,
      (answer) => answer.request_seq,
    );
    this.on('message', ({ type }) => type === 'response' && (checkedMs = nowMs));
  } else {
    owed.set(this, new Set(['its end']));
  }
  this.once('close', () => owed.delete(this));
  return result;
};

async function settle() {
  for (;;) {
    await nextTurn();
    const awaited = process.getActiveResourcesInfo().join();
    if (/FSReq|CloseReq/.test(awaited) || [...owed.values()].some((ids) => ids.size > 0)) {
      await sleep(1);
    } else if (!awaited.includes('Immediate')) {
      return;
    }
  }
}

async function advanceTo(endMs) {
  for (;;) {
    await settle();
    const [timer] = [...timers].sort((a, b) => a.dueMs - b.dueMs);
    if (!timer || timer.dueMs > endMs) break;
    timers.delete(timer);
    nowMs = timer.dueMs;
    timer.ring();
  }
  nowMs = endMs;
}

// The engine ignores a notification that it does not know.
process.on('message', async ({ method, params }) => {
  if (method !== 'bench/advance') return;
  await advanceTo(params.toMs);
  const { rss, heapUsed } = process.memoryUsage();
  const report = { rss, heapUsed, checkersStarted, checkedMs };
  checkersStarted = [];
  process.send({ jsonrpc: '2.0', method: 'bench/advanced', params: report });
});
