// Starts before Lull and the baseline, to time their loading and to note Lull's timers.
const Module = require('node:module');
const { noteTimers } = require('./meter-timers.cjs');

const TIMED_FILE = /(?:lull\.lull-.*\/dist\/(extension|window)|\/(languageclient))\.js$/;

exports.activate = () => {
  const spentMs = {};
  function timed(name, work) {
    const startMs = performance.now();
    const result = work();
    spentMs[name] = (spentMs[name] ?? 0) + performance.now() - startMs;
    return result;
  }

  const load = Module._extensions['.js'];
  Module._extensions['.js'] = (module, path) => {
    const name = TIMED_FILE.exec(path)?.slice(1).find(Boolean);
    if (!name) return load(module, path);
    timed(name, () => load(module, path));
    // Setting to work counts with loading.
    const traps = {
      apply: (...call) => timed(name, () => Reflect.apply(...call)),
      construct: (...call) => timed(name, () => Reflect.construct(...call)),
    };
    const entry = { extension: 'activate', window: 'LullWindow' }[name];
    if (entry)
      module.exports = { ...module.exports, [entry]: new Proxy(module.exports[entry], traps) };
  };

  // The engine inherits this.
  process.env.NODE_OPTIONS = `--require "${require.resolve('./meter-timers.cjs')}"`;
  return { spentMs, stopNotingTimers: noteTimers('host') };
};
