import { writeFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { cases } from './cases';

/** Each case's result, by name. */
export type HostReport = Record<
  string,
  { status: 'passed' | 'unfinished' } | { status: 'failed'; cause: string }
>;

// Room for a cold language server and a suggestion's wait, on a busy two-core machine.
const CASE_LIMIT_MS = 180_000;

/** The editor calls this in its extension host. LULL_CASE picks the cases whose name holds it. */
export async function run() {
  const chosen = Object.entries(cases).filter(([name]) =>
    name.includes(process.env.LULL_CASE ?? ''),
  );
  const report: HostReport = Object.fromEntries(
    chosen.map(([name]) => [name, { status: 'unfinished' }]),
  );
  // Saved after each case, so that a host that dies leaves what it had.
  const save = () => writeFileSync(process.env.LULL_HOST_REPORT!, JSON.stringify(report));
  save();
  for (const [name, body] of chosen) {
    try {
      await withinLimit(body);
      report[name] = { status: 'passed' };
    } catch (error) {
      report[name] = { status: 'failed', cause: inspect(error) };
    }
    save();
  }
}

function withinLimit(body: () => Promise<void>) {
  return new Promise((resolve, reject) => {
    const late = new Error(`The case took more than ${CASE_LIMIT_MS / 1000} s.`);
    const timer = setTimeout(reject, CASE_LIMIT_MS, late);
    Promise.resolve()
      .then(body)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
