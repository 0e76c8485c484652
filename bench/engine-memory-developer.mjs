import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { ROOT } from '../scripts/lib/script.mjs';

const LAYERS = ['contract', 'text', 'agent', 'log', 'engine'];
const MOST_TABS = 20;
/** That makes some 40 KB of output. The editor keeps up to 64. */
const TESTS_A_FILE = 5;

/** A repository with some of Lull's own source. Gives the addresses of its files. */
export function makeProject(project) {
  for (const layer of LAYERS) {
    cpSync(join(ROOT, 'src', layer), join(project, layer), { recursive: true });
  }
  const compilerOptions = {
    ...{ target: 'es2023', lib: ['es2023'], types: [], strict: true },
    ...{ module: 'esnext', moduleResolution: 'bundler' },
  };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  git(project, 'init');
  git(project, 'add', '.');
  git(project, 'commit', '-m', 'Begin');
  const paths = git(project, 'ls-files', '*.ts').trim().split('\n');
  return paths.map((path) => pathToFileURL(join(project, path)).href);
}

function git(project, ...words) {
  const settings = ['user.name=Bench', 'user.email=bench@example.com', 'commit.gpgsign=false'];
  const options = ['-C', project, ...settings.flatMap((it) => ['-c', it])];
  return execFileSync('git', [...options, ...words], { encoding: 'utf8', stdio: 'pipe' });
}

/** Works through the same round of tasks again and again, in files that are drawn by chance. */
export class Developer {
  keys = 0;
  runs = 0;
  commits = 0;
  visited = new Set();
  /** For each kind of help, how much of it was answered. */
  answers = {};
  #random = mersenne(1);
  #answered = new Set();
  #tasks = 0;

  constructor(editor, project, files) {
    Object.assign(this, { editor, project, files });
  }

  /** One file's worth, which takes about three minutes. */
  async doTask() {
    const { editor } = this;
    const task = ++this.#tasks;
    for (let count = 0; count < 3; count++) await this.#read();
    await this.#rewriteLines();
    if (task % 16 === 1) await this.#leaveTypo(task);
    if (task % 8 === 3) await this.#renameHalf();
    if (task % 8 === 5) await this.#append(`console.log('here', ${task});\n`);
    editor.save();
    // Every so often, the same test fails three times.
    for (const exitCode of task % 8 === 7 ? [1, 1, 1] : [0]) await this.#run(exitCode);
    await this.#answer();
    if (task % 6 === 0) await this.#commit();
  }

  async leave(ms) {
    this.editor.report({ type: 'focus', focused: false });
    await this.editor.wait(ms);
    this.editor.report({ type: 'focus', focused: true });
  }

  async #read() {
    const { editor } = this;
    const uri = this.files[this.#between(0, this.files.length - 1)];
    this.visited.add(uri);
    editor.show(uri);
    for (const old of [...editor.documents.keys()].slice(0, -MOST_TABS)) editor.close(old);
    for (let count = 0; count < 4; count++) {
      editor.moveTo(this.#between(0, editor.active.getText().length));
      await editor.wait(this.#between(500, 6000));
    }
  }

  /** Deletes some lines and types them again, so the text is real. Meanwhile it has an error. */
  async #rewriteLines() {
    const { editor } = this;
    const { active } = editor;
    const start = { line: this.#between(0, Math.max(0, active.lineCount - 9)), character: 0 };
    const range = { start, end: { line: start.line + 8, character: 0 } };
    const [offset, text] = [active.offsetAt(start), active.getText(range)];
    editor.moveTo(offset);
    editor.edit(offset, text.length, '');
    const problem = { message: "'}' expected.", source: 'ts', code: '1005' };
    editor.setProblems(active.uri, [{ ...problem, range: { start, end: start } }]);
    await this.#type(offset, text);
    editor.setProblems(active.uri, []);
    await this.#append(`// Rewritten from line ${start.line + 1}.\n`);
  }

  async #leaveTypo(task) {
    const { editor } = this;
    const { active } = editor;
    const [right, wrong] = [`total${task}`, `totl${task}`];
    await this.#append(`const ${right} = 1;\nexport const twice${task} = 2 * ${wrong};\n`);
    const baseText = active.getText();
    const offset = baseText.lastIndexOf(wrong);
    const range = {
      start: active.positionAt(offset),
      end: active.positionAt(offset + wrong.length),
    };
    const message = `Cannot find name '${wrong}'. Did you mean '${right}'?`;
    const patches = [{ uri: active.uri, baseText, changes: [{ range, text: right }] }];
    editor.setProblems(
      active.uri,
      [{ range, message, source: 'ts', code: '2552' }],
      [{ title: `Change spelling to '${right}'`, preferred: true, patches }],
    );
  }

  /** Renames a constant in two of its places, if one has more. */
  async #renameHalf() {
    const { editor } = this;
    const text = editor.active.getText();
    const ends = [...text.matchAll(/\bconst (\w{4,}) =/g)]
      .map(([, name]) => [...text.matchAll(new RegExp(`\\b${name}\\b`, 'g'))])
      .find((uses) => uses.length > 2)
      ?.map((use) => use.index + use[0].length);
    for (const offset of ends?.slice(0, 2).reverse() ?? []) {
      editor.moveTo(offset);
      await this.#type(offset, 'Now');
      await editor.wait(4000);
    }
  }

  async #run(exitCode) {
    const { editor, project } = this;
    const run = { run: ++this.runs, command: 'npm test', source: 'terminal' };
    editor.report({ type: 'run-started', ...run }, { cwd: project });
    await editor.wait(this.#between(3000, 15_000));
    const passes = this.files.map((it) => ` ✓ ${it} ${this.#between(1, 900)}ms\n`).join('');
    const failure = `TypeError: it is undefined\n    at ${fileURLToPath(editor.active.uri)}:3:1\n`;
    const output = passes.repeat(TESTS_A_FILE) + (exitCode === 0 ? '' : failure);
    editor.report({ type: 'run-ended', ...run, exitCode }, { cwd: project, output });
    await editor.wait(this.#between(5000, 25_000));
  }

  /** Takes two in three, and turns down the rest. */
  async #answer() {
    const { editor } = this;
    for (const { id: intervention, key, kind, help, surface } of editor.cards) {
      if (this.#answered.has(intervention)) continue;
      this.#answered.add(intervention);
      this.answers[kind] = (this.answers[kind] ?? 0) + 1;
      editor.report({ type: 'seen', intervention, surface });
      await editor.wait(this.#between(1000, 8000));
      if (this.#answered.size % 3 === 0) {
        editor.report({ type: 'dismissed', intervention, key, reason: 'not-needed' });
      } else {
        const isApplied = editor.apply(help.patches);
        editor.report({ type: isApplied ? 'accepted' : 'outdated', intervention });
        if (isApplied && kind === 'error-fix') editor.setProblems(help.patches[0].uri, []);
      }
    }
  }

  async #commit() {
    const { editor, project } = this;
    const repository = pathToFileURL(project).href;
    const files = git(project, 'add', '--verbose', '.').split('\n').length - 1;
    editor.report({ type: 'staged', repository, files });
    await editor.wait(20_000);
    git(project, 'commit', '-m', `Change ${++this.commits}`);
    editor.report({ type: 'commit', repository });
    await editor.wait(10_000);
  }

  #append(text) {
    const offset = this.editor.active.getText().length;
    this.editor.moveTo(offset);
    return this.#type(offset, text);
  }

  /** A key at a time, with a stop to think after one line in four. */
  async #type(start, text) {
    const { editor } = this;
    let offset = start;
    for (const word of text.match(/\s*\S*\n?/g)) {
      for (const key of word.match(/ +|./gsu) ?? []) {
        editor.edit(offset, 0, key);
        editor.nowMs += this.#between(60, 240);
        offset += key.length;
        this.keys += 1;
      }
      const isStop = word.endsWith('\n') && this.#between(0, 3) === 0;
      await editor.wait(isStop ? this.#between(3000, 20_000) : 0);
    }
  }

  #between(least, most) {
    return uniformInt(this.#random, least, most);
  }
}
