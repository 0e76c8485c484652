import { Agent } from '../agent/agent';
import { ticksBefore } from '../agent/ticks';
import type { AgentEvent, EventOf } from '../contract/events';
import type { LogStep } from '../contract/log-record';
import { REACTION_EVENTS } from '../contract/reactions';
import type { AgentSettings } from '../contract/settings';
import type { PolicyName } from '../contract/vocabulary';
import { Deliveries } from './replay-deliveries';

const LEFT_OUT = new Set<string>(['tick', ...REACTION_EVENTS.map((it) => it.shape.type.value)]);

/** One session's activity and finished work, given to an agent that gets no reactions. */
export class Rerun {
  readonly deliveries = new Deliveries();
  /** The jobs that it started and of which the log has no result so far. */
  readonly unfinished = new Set<string>();
  /** Results of jobs that it has not started. It gets each as soon as it does. */
  private readonly early = new Map<string, EventOf<'job-ended'>>();
  private agent: Agent;

  /**
   * @param policy Null keeps the logged one.
   * @param answered Help whose need may have gone only because the logged policy showed it.
   */
  constructor(
    started: EventOf<'started'>,
    private readonly policy: PolicyName | null,
    private readonly answered: ReadonlyMap<string, number>,
  ) {
    this.agent = new Agent(started);
  }

  add(step: LogStep): void {
    for (const tick of ticksBefore(this.agent, step)) this.record(tick);
    if (LEFT_OUT.has(step.type)) return;
    switch (step.type) {
      case 'started':
        this.agent = new Agent({ ...step, settings: this.underPolicy(step.settings) });
        break;
      case 'configured':
        this.feed({ ...step, settings: this.underPolicy(step.settings) });
        break;
      case 'remembered': {
        // The rest of the shared memory was learned from reactions.
        const { pausedUntil, rules } = step.memory;
        this.feed({ ...step, memory: { ...this.agent.memory, pausedUntil, rules } });
        break;
      }
      case 'need-gone':
        if (!this.answered.has(step.need)) this.feed(step);
        break;
      case 'job-ended':
        if (this.unfinished.delete(step.need)) this.feed(step);
        else this.early.set(step.need, step);
        break;
      default:
        this.feed(step);
    }
  }

  private underPolicy(settings: AgentSettings): AgentSettings {
    return { ...settings, policy: this.policy ?? settings.policy };
  }

  private feed(event: AgentEvent): void {
    this.record({ ...event, actions: this.agent.step(event) });
  }

  private record(step: LogStep): void {
    this.deliveries.add(step);
    for (const action of step.actions ?? []) {
      if (action.type !== 'start-job') continue;
      const result = this.early.get(action.need);
      if (result) this.feed({ ...result, t: step.t, at: step.at });
      else this.unfinished.add(action.need);
    }
  }
}
