import { execFileSync, fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from './build.mjs';

/** Only a hang takes this long, however loaded the machine. */
const PATIENCE_MS = 120_000;

/** One data folder, and the windows that work on it. */
export class Trial {
  scratch = mkdtempSync(join(tmpdir(), 'lull-harness-'));
  project = join(this.scratch, 'project');
  data = join(this.scratch, 'data');
  figures = { engineKills: 0, windowKills: 0 };
  #windows = [];
  #errors = '';

  constructor(programs, seed) {
    this.programs = programs;
    this.product = createRequire(import.meta.url)(join(programs, 'audit.js'));
    this.random = new this.product.Random(seed);
  }

  below(count) {
    return this.random.below(count);
  }

  /** Plays a scenario, lets a last window finish what dead ones left, and audits the folder. */
  async run(scenario) {
    try {
      mkdirSync(this.project);
      execFileSync('git', ['init', '-q', this.project]);
      this.setClock(0);
      const loaded = await this.product.loadStudy(join(ROOT, 'test/harness/study.yaml'));
      writeFileSync(join(this.scratch, 'study.json'), JSON.stringify(loaded));
      await scenario(this);
      await this.open().end();
      const found = await this.product.audit(this.data, join(this.scratch, 'witness.jsonl'));
      if (this.#errors) found.faults.push(this.#errors);
      return { ...this.figures, ...found };
    } finally {
      await Promise.all(this.#windows.map((it) => it.stop()));
      this.cleanUp?.();
      rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  setClock(offsetMs) {
    const path = join(this.scratch, 'clock');
    writeFileSync(`${path}.next`, String(offsetMs));
    renameSync(`${path}.next`, path);
  }

  open() {
    const { data, project, scratch } = this;
    const start = { life: this.#windows.length, seed: this.below(2 ** 31), data, project, scratch };
    const child = fork(join(this.programs, 'window.js'), [JSON.stringify(start)], {
      // A group of its own, so that one signal takes the window and its engine.
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      execArgv: ['--require', join(ROOT, 'test/harness/clock.cjs')],
      env: { ...process.env, LULL_HOME: '', HARNESS_CLOCK: join(scratch, 'clock') },
    });
    child.stderr.on('data', (text) => (this.#errors += text));
    this.#windows.push(new Window(child, this.figures, () => this.#errors));
    return this.#windows.at(-1);
  }
}

class Window {
  constructor(child, figures, errors) {
    Object.assign(this, { child, figures, errors });
    // The engine holds the same pipe, so this waits for it too.
    this.closed = new Promise((resolve) => child.once('close', resolve));
  }

  /** Resolves when the window next says this. */
  says(word) {
    let listener;
    const said = new Promise((resolve) => {
      this.child.on('message', (listener = (message) => message === word && resolve()));
    });
    const died = this.closed.then(() =>
      Promise.reject(new Error(`A window died: ${this.errors()}`)),
    );
    return this.#patiently(Promise.race([said, died]), word).finally(() =>
      this.child.off('message', listener),
    );
  }

  /** For what a window does without a word. */
  async until(what, holds) {
    let timer;
    const held = new Promise((resolve) => (timer = setInterval(() => holds() && resolve(), 1)));
    await this.#patiently(held, what).finally(() => clearInterval(timer));
  }

  async killEngine() {
    this.child.send({ order: 'kill-engine' });
    await this.says('engine-died');
    this.figures.engineKills += 1;
  }

  async kill() {
    await this.stop();
    this.figures.windowKills += 1;
  }

  /** As when the extension host crashes. The engine has to end by itself. */
  async killAlone() {
    this.child.kill('SIGKILL');
    await this.#patiently(this.closed, "its engine's end").catch((error) => {
      process.kill(-this.child.pid, 'SIGKILL');
      throw error;
    });
    this.figures.windowKills += 1;
  }

  async stop() {
    const { pid, exitCode, signalCode } = this.child;
    if (exitCode === null && signalCode === null) process.kill(-pid, 'SIGKILL');
    await this.closed;
  }

  async end() {
    this.child.send({ order: 'end' });
    await this.#patiently(this.closed, 'the end');
  }

  async #patiently(work, what) {
    const timer = new AbortController();
    const late = sleep(PATIENCE_MS, null, { signal: timer.signal }).then(() => {
      throw new Error(`A window hung before "${what}". ${this.errors()}`);
    });
    await Promise.race([work, late]).finally(() => timer.abort());
  }
}
