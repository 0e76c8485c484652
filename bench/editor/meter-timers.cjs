const { createHook } = require('node:async_hooks');
const { appendFileSync } = require('node:fs');

const IN_LULL = /^.*lull\.lull-.*$/m;

/** Appends a line to LULL_BENCH_TIMERS whenever a timer that Lull's code set goes off. */
function noteTimers(where) {
  const origins = new Map();
  const hook = createHook({
    init(id, type) {
      const origin = type === 'Timeout' && IN_LULL.exec(new Error().stack)?.[0];
      if (origin) origins.set(id, origin.trim());
    },
    before(id) {
      if (!origins.has(id)) return;
      const line = JSON.stringify({ where, at: Date.now(), origin: origins.get(id) });
      appendFileSync(process.env.LULL_BENCH_TIMERS, `${line}\n`);
    },
  }).enable();
  return () => void hook.disable();
}

if (process.argv[1]?.endsWith('engine.js')) noteTimers('engine');

module.exports = { noteTimers };
