import { BadInput } from '../contract/bad-input';
import type { EventOf } from '../contract/events';
import type { LogProblem } from '../log/problem';
import { findSources, openSession, placesOf } from './sources';
import type { OpenSession, SourceRequest } from './sources';

export interface ReplayRequest extends SourceRequest {
  onProblem: (problem: LogProblem) => void;
}

export interface ReplayableLog extends OpenSession {
  file: string;
  started: EventOf<'started'>;
}

const NO_START = 'it cannot be replayed, as its first event, "started", is missing';

/** The logs that can be replayed. */
export async function* replayableLogs(request: ReplayRequest): AsyncGenerator<ReplayableLog> {
  const { onProblem } = request;
  const { sessions, problems } = await findSources(request);
  for (const problem of problems) onProblem(problem);
  let count = 0;
  for (const session of sessions) {
    const log = await openSession(session, onProblem);
    if (!log) continue;
    const started = await startOf(log);
    if (started) {
      count += 1;
      yield { ...log, file: log.name, started };
    } else {
      onProblem({ file: log.name, line: null, cause: NO_START });
    }
  }
  if (count === 0) {
    throw new BadInput(`There is no log that can be replayed in ${placesOf(request)}.`);
  }
}

async function startOf(log: OpenSession): Promise<EventOf<'started'> | undefined> {
  for await (const [first] of log.steps) return first?.type === 'started' ? first : undefined;
  return undefined;
}
