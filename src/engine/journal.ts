import { Agent } from '../agent/agent';
import type { Action } from '../contract/actions';
import type { AgentEvent, EventOf } from '../contract/events';
import { readLog } from '../log/reader';
import type { LogWriter } from '../log/writer';
import type { SharedMemory } from './shared-memory';

/** The agent, with all that it sees and does going to the log and the shared memory. */
export class Journal {
  readonly agent: Agent;
  /** The last of the editor's events that the agent has had. */
  seq = 0;
  writer: LogWriter | null = null;
  /** Help that became ready in the part of the log that was read back. */
  readonly recovered: string[] = [];
  private readonly name: string;

  constructor(
    started: EventOf<'started'>,
    private readonly shared: SharedMemory,
  ) {
    this.agent = new Agent(started);
    this.name = `${started.at}-${started.seed}`;
  }

  /** Brings the agent back to where a dead engine left it. Null if the log has nothing of it. */
  static async recover(path: string, shared: SharedMemory): Promise<Journal | null> {
    const log = await readLog(path, () => undefined).catch(() => null);
    let journal: Journal | null = null;
    for await (const steps of log?.steps ?? []) {
      for (const step of steps) {
        if (step.type === 'started') journal = new Journal(step, shared);
        if (step.type === 'job-ended' && step.help) journal?.recovered.push(step.need);
        // Its lessons go to the store again, which takes only those that it lacks.
        journal?.record(step);
      }
    }
    return journal;
  }

  /** An event that the editor sends a second time has no effect. */
  isNew(seq: number): boolean {
    return seq > this.seq;
  }

  record(event: AgentEvent): Action[] {
    this.seq = event.seq ?? this.seq;
    const actions = this.agent.step(event);
    this.writer?.append(actions.length > 0 ? { ...event, actions } : event);
    for (const action of actions) {
      if (action.type !== 'learn') continue;
      this.shared.add(action, { at: event.at, agent: this.name, seq: this.seq });
    }
    return actions;
  }

  /** Whether all that was recorded is now in the log. */
  flush(durable: boolean): boolean {
    return this.writer?.flush(durable) ?? true;
  }
}
