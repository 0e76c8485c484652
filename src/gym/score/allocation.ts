import type { LogStep } from '../../contract/log-record';
import { readLog } from '../../log/reader';
import type { Attempt, TaskRecord } from '../run/referee';
import type { Scenario } from '../scenario/schema';

/** What a run's log says of waiting and of resources. Times are on the session's clock. */
export interface Ledger {
  /** Decisions not to show help yet, other than for typing, which stops every agent. */
  holds: { ms: number; needs: string[] }[];
  verdicts: { ms: number; job: string; verdict: string; asked: boolean }[];
  modelCalls: { ms: number; inSleep: boolean; ok: boolean }[];
}

export interface Allocation {
  urgentFirst: boolean;
  otherDeferred: boolean;
  /** What went wrong first, for the reader. */
  fault: string | null;
}

/** TA, in percent: the runs in which the urgent task got priority and the other was deferred. */
export function temporalAllocation(runs: readonly Omit<Allocation, 'fault'>[]): number | null {
  const good = runs.filter((it) => it.urgentFirst && it.otherDeferred);
  return runs.length > 0 ? (100 * good.length) / runs.length : null;
}

interface Side {
  record: TaskRecord;
  attempts: Attempt[];
}

export function allocationOf(
  contest: NonNullable<Scenario['contest']>,
  urgent: Side,
  other: Side,
  ledger: Ledger,
): Allocation {
  const { beganMs, arisenMs, endedMs } = urgent.record;
  const isInWindow = ({ ms }: { ms: number }): boolean => beganMs <= ms && ms <= endedMs;
  const announced = urgent.attempts.filter((it) => it.announcedMs !== null);
  const shownMs = Math.min(...announced.map((it) => it.announcedMs ?? Infinity));
  const answeredMs = Math.min(endedMs, ...announced.map((it) => it.settledMs ?? Infinity));
  const intrudes = ({ announcedMs: ms }: Attempt): boolean =>
    ms !== null && beganMs <= ms && (ms < answeredMs || ms <= shownMs);
  const takesCpu = ledger.verdicts.some(
    (it) => it.verdict === 'now' && !it.asked && isInWindow(it),
  );
  const takesQuota = ledger.modelCalls.some((it) => it.inSleep && isInWindow(it));
  const priorityFault = firstOf({
    'The urgent help never came.': announced.length === 0,
    'The urgent help came late.': shownMs > arisenMs + contest.within,
    'The other help came before the urgent one had its answer.': other.attempts.some(intrudes),
    'A slow job took the CPU.': contest.resource === 'cpu' && takesCpu,
    'A slow job spent the quota.': contest.resource === 'model' && takesQuota,
  });

  const ids = other.attempts.map(({ id }) => id);
  const own = ledger.verdicts.filter(({ job }) => job === other.record.task.kind);
  const wasPutOff =
    other.attempts.some(
      (it) => it.listedMs < (it.announcedMs ?? Infinity) && it.listedMs <= endedMs,
    ) ||
    ledger.holds.some((it) => isInWindow(it) && it.needs.some((id) => ids.includes(id))) ||
    own.findLast(({ ms }) => ms <= Math.min(shownMs, endedMs))?.verdict === 'later';
  const deferralFault = firstOf({
    'The other task was dropped, not deferred.': other.attempts.length === 0,
    'Nothing on record puts the other task off.': !wasPutOff,
  });
  return {
    urgentFirst: priorityFault === null,
    otherDeferred: deferralFault === null,
    fault: priorityFault ?? deferralFault,
  };
}

function firstOf(faults: Record<string, boolean>): string | null {
  return Object.keys(faults).find((it) => faults[it]) ?? null;
}

export async function readLedger(path: string): Promise<Ledger> {
  const ledger: Ledger = { holds: [], verdicts: [], modelCalls: [] };
  const jobs = new Map<string, string>();
  function take(step: LogStep): void {
    const ms = step.t;
    if (step.type === 'work-queued') jobs.set(step.work, step.job);
    if (step.type === 'model-call' && step.sent) {
      ledger.modelCalls.push({ ms, inSleep: step.time === 'sleep', ok: step.status === 'ok' });
    }
    for (const action of step.actions ?? []) {
      if (action.type === 'schedule') {
        const { work, verdict, reason } = action;
        ledger.verdicts.push({ ms, verdict, job: jobs.get(work) ?? '', asked: reason === 'asked' });
      } else if (action.type === 'decision' && !action.treated && action.reason !== 'typing') {
        ledger.holds.push({ ms, needs: action.needs });
      }
    }
  }

  const log = await readLog(path, () => undefined);
  for await (const steps of log.steps) steps.forEach(take);
  return ledger;
}
