import { Agent } from '../agent/agent';
import type { Action } from '../contract/actions';
import type { LogStep } from '../contract/log-record';
import { isoTime } from './cells';
import { replayableLogs, type ReplayableLog, type ReplayRequest } from './replay-logs';

export interface Replay {
  logs: number;
  steps: number;
  /** The decisions in the logs. */
  decisions: number;
  /** The steps at which the agent did anything other than what the log says. */
  mismatches: number;
  firstMismatches: Mismatch[];
  /** The logs with lost or unreadable lines. The agent saw those, so they may explain a mismatch. */
  damaged: { file: string; badLines: number; mismatches: number }[];
}

export interface Mismatch {
  file: string;
  lullVersion: string;
  time: string | null;
  t: number;
  event: LogStep['type'];
  /** The step's first action that differs; null on the side that has none. */
  logged: Action | null;
  replayed: Action | null;
}

/** One mismatch usually brings on more, so only a log's first few say anything. */
const LISTED_PER_LOG = 3;
const LISTED = 30;

const NONE: readonly Action[] = [];

/** Runs each log through the agent again, and compares every action of every step. */
export async function replayLogs(request: ReplayRequest): Promise<Replay> {
  const result: Replay = {
    logs: 0,
    steps: 0,
    decisions: 0,
    mismatches: 0,
    firstMismatches: [],
    damaged: [],
  };
  for await (const log of replayableLogs(request)) {
    const mismatches = await replayLog(log, result);
    result.logs += 1;
    result.mismatches += mismatches;
    const badLines = log.countBadLines();
    if (badLines > 0) result.damaged.push({ file: log.file, badLines, mismatches });
  }
  return result;
}

/** Adds to the result's counts and list, and gives this log's mismatches. */
async function replayLog(log: ReplayableLog, result: Replay): Promise<number> {
  let agent = new Agent(log.started);
  let mismatches = 0;
  for await (const steps of log.steps) {
    result.steps += steps.length;
    for (const step of steps) {
      // An engine that cannot read its log back after a crash starts afresh.
      if (step.type === 'started') agent = new Agent(step);
      const replayed = agent.step(step);
      const logged = step.actions ?? NONE;
      if (logged.length === 0 && replayed.length === 0) continue;
      for (const { type } of logged) if (type === 'decision') result.decisions += 1;
      if (isSame(logged, replayed)) continue;
      mismatches += 1;
      if (mismatches <= LISTED_PER_LOG && result.firstMismatches.length < LISTED) {
        result.firstMismatches.push(mismatchAt(log, step, replayed));
      }
    }
  }
  return mismatches;
}

function mismatchAt(log: ReplayableLog, step: LogStep, replayed: Action[]): Mismatch {
  const logged = step.actions ?? NONE;
  let index = 0;
  while (isSame(logged[index], replayed[index])) index += 1;
  return {
    file: log.file,
    lullVersion: log.header.lullVersion,
    time: isoTime(step.at),
    t: step.t,
    event: step.type,
    logged: logged[index] ?? null,
    replayed: replayed[index] ?? null,
  };
}

/** Equality of JSON values. Node's own is far slower, and tells 0 from -0, which a log cannot. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b)) return false;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  }
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
