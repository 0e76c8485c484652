import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from './build.mjs';

/**
 * Feeds damaged and outsized files to every reader, under a cap on the heap. A reader that ends
 * its process, or says nothing for `hangMs`, is at fault, and the next process goes on after it.
 */
export async function fuzz(programs, { heapMb = 256, hangMs = 120_000, ...options }) {
  const scratch = mkdtempSync(join(tmpdir(), 'lull-fuzz-'));
  const found = { cases: 0, read: 0, refused: 0, slowest: { cpuMs: 0 }, faults: [] };
  try {
    for (;;) {
      const start = JSON.stringify({ ...options, root: ROOT, scratch, from: found.cases });
      const flags = [`--max-old-space-size=${heapMb}`, join(programs, 'fuzzer.js'), start];
      if (await follow(spawn(process.execPath, flags), found, hangMs)) return found;
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Whether the process got through all its cases. */
async function follow(child, found, hangMs) {
  const closed = new Promise((resolve) => child.once('close', resolve));
  const watchdog = setTimeout(() => child.kill('SIGKILL'), hangMs);
  let [open, errors] = [null, ''];
  child.stderr.on('data', (text) => (errors += text));
  for await (const line of createInterface(child.stdout)) {
    watchdog.refresh();
    const { label, verdict, cause, cpuMs } = JSON.parse(line);
    if (label) found.cases += 1;
    else if (cause) found.faults.push(`${open}: ${cause}`);
    else found[verdict] += 1;
    if (cpuMs > found.slowest.cpuMs) found.slowest = { label: open, cpuMs };
    open = label;
  }
  const status = await closed;
  clearTimeout(watchdog);
  if (status === 0 && !open) return true;
  if (!open) throw new Error(`The fuzzer failed between cases: ${errors}`);
  const cause = /FATAL.*/.exec(errors)?.[0] ?? errors.slice(0, 400);
  found.faults.push(`${open}: ${child.killed ? 'it hung' : cause}`);
  return false;
}
