import { BadInput } from '../contract/bad-input';
import type { EventOf } from '../contract/events';
import { dataFolder, logsFolder } from '../log/data-folder';
import { findLogs } from '../log/find-logs';
import { UnreadableLog, type LogProblem } from '../log/problem';
import { readLog, type Log } from '../log/reader';

export interface ReplayRequest {
  /** Log files and folders; none means the data folder. */
  paths: string[];
  onProblem: (problem: LogProblem) => void;
}

export interface ReplayableLog extends Log {
  file: string;
  started: EventOf<'started'>;
  /** The lines so far that were torn or invalid, or that mark a gap. */
  badLines: ReadonlySet<number | null>;
}

const NO_START = 'it cannot be replayed, as its first event, "started", is missing';

/** The logs that can be replayed. Each bad line is reported once, however often it is read. */
export async function* replayableLogs(request: ReplayRequest): AsyncGenerator<ReplayableLog> {
  const { paths, onProblem } = request;
  const { logs, problems } = await findLogs(paths);
  for (const problem of problems) onProblem(problem);
  let count = 0;
  for (const { path } of logs) {
    const log = await open(path, onProblem).catch((error: unknown) => {
      if (!(error instanceof UnreadableLog)) throw error;
      onProblem(error.problem);
    });
    if (!log) continue;
    count += 1;
    yield log;
  }
  if (count === 0) {
    const places = paths.length > 0 ? paths.join(', ') : logsFolder(dataFolder());
    throw new BadInput(`There is no log that can be replayed in ${places}.`);
  }
}

async function open(file: string, onProblem: ReplayRequest['onProblem']): Promise<ReplayableLog> {
  const badLines = new Set<number | null>();
  const log = await readLog(file, (problem) => {
    if (!badLines.has(problem.line)) onProblem(problem);
    badLines.add(problem.line);
  });
  for await (const [first] of log.steps) {
    if (first?.type === 'started') return { ...log, file, started: first, badLines };
    break;
  }
  throw new UnreadableLog({ file, line: null, cause: NO_START });
}

/** ISO 8601 in UTC; null for a reading that no calendar has. */
export function isoTime(at: number): string | null {
  const date = new Date(at);
  return Number.isNaN(date.getTime()) ? null : date.toISOString();
}
