// Measures the shadow copy's refresh against a full copy, and how soon an abort ends a command.
import { build } from 'esbuild';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const FILES = 20_000;
const FILES_PER_FOLDER = 25;
const EDITS = 5;
const ROUNDS = 5;
const TREE_PROCESSES = 8;
const TARGET = { ratio: 0.1, stopMs: 250 };

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'lull-bench-')));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

try {
  const product = await loadProduct();
  const { fullMs, refreshMs, afterCommandMs } = await measureCopy(product);
  const stopMs = Math.max(...(await measureStops(product)));
  const against = (ms) => `${ms.toFixed(0)} ms, ${(ms / fullMs).toFixed(3)} of a full copy`;
  console.log(`Full copy of ${FILES} files: ${fullMs.toFixed(0)} ms`);
  console.log(`Refresh after ${EDITS} edits: ${against(refreshMs)} (target ${TARGET.ratio})`);
  console.log(`The same, also undoing a command: ${against(afterCommandMs)}`);
  console.log(`Slowest stop of a process tree: ${stopMs.toFixed(0)} ms (target ${TARGET.stopMs})`);
  if (refreshMs / fullMs >= TARGET.ratio || stopMs > TARGET.stopMs) process.exitCode = 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}

async function loadProduct() {
  const outfile = join(scratch, 'product.cjs');
  const contents = ['tools/shadow', 'tools/run', 'skills/sleep/disk-workspace']
    .map((it) => `export * from './${it}';`)
    .join('');
  const resolveDir = fileURLToPath(new URL('../src', import.meta.url));
  await build({ stdin: { contents, resolveDir }, bundle: true, platform: 'node', outfile });
  return createRequire(import.meta.url)(outfile);
}

async function measureCopy({ openShadow, diskWorkspace }) {
  const folder = join(scratch, 'project');
  const folderOf = (n) => join(folder, `part${Math.floor(n / FILES_PER_FOLDER)}`);
  const pathOf = (n) => join(folderOf(n), `file${n}.ts`);
  for (let n = 0; n < FILES; n++) {
    if (n % FILES_PER_FOLDER === 0) fs.mkdirSync(folderOf(n), { recursive: true });
    fs.writeFileSync(pathOf(n), `export const value = ${n};\n`.repeat(160));
  }
  const abort = new AbortController().signal;
  const options = {
    workspace: diskWorkspace([folder]),
    folder,
    shadows: join(scratch, 'shadows'),
    abort,
  };
  // Each time runs from taking the lock to giving it up, with nothing kept in memory.
  const timeRefresh = async () => {
    for (let n = 0; n < EDITS; n++) fs.appendFileSync(pathOf(n * 1000), '// Edited.\n');
    const startMs = performance.now();
    await (await openShadow(options)).close('keep');
    return performance.now() - startMs;
  };
  const [full, refresh, afterCommand] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    full.push(await timeRefresh());
    refresh.push(await timeRefresh());
    const shadow = await openShadow(options);
    await shadow.run('echo x > litter', abort);
    await shadow.close('keep');
    afterCommand.push(await timeRefresh());
    await (await openShadow(options)).close('remove');
  }
  return { fullMs: median(full), refreshMs: median(refresh), afterCommandMs: median(afterCommand) };
}

async function measureStops({ runCommand }) {
  const pidFile = join(scratch, 'pids');
  const script = `
    require('fs').appendFileSync('pids', process.pid + '\\n');
    const left = Number(process.argv[2]) - 1;
    if (left) require('child_process').fork(__filename, [left], { detached: left % 2 === 0 });
    setTimeout(() => { for (const end = Date.now() + 60000; Date.now() < end; ); }, 1000);`;
  fs.writeFileSync(join(scratch, 'tree.cjs'), script);
  const pids = () => fs.readFileSync(pidFile, 'utf8').split('\n').filter(Boolean).map(Number);
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    fs.writeFileSync(pidFile, '');
    const controller = new AbortController();
    const command = `node tree.cjs ${TREE_PROCESSES}`;
    const running = runCommand({ command, cwd: scratch, abort: controller.signal });
    while (pids().length < TREE_PROCESSES) await Promise.race([delay(20), running]);
    // By then every process is busy.
    await delay(1200);
    const startMs = performance.now();
    controller.abort();
    await running.catch(() => undefined);
    while (pids().some(isRunning)) await delay(1);
    times.push(performance.now() - startMs);
  }
  return times;
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return (
      process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
    );
  } catch {
    return false;
  }
}
