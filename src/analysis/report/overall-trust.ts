import { learn, NEW_MEMORY } from '../../agent/memory';
import { trustLevel } from '../../agent/trust';
import type { TrustLevel } from '../../contract/actions';
import type { LogStep } from '../../contract/log-record';
import type { Memory } from '../../contract/memory';
import { interventionId } from '../cells';

/**
 * Follows trust in Lull as a whole through one session. A `trust` action tells only of one kind,
 * so the logged lessons are learned again, by the agent's own rule.
 */
export class OverallTrust {
  /** What each intervention's evidence did to competence, in all. */
  readonly changes = new Map<string, number>();
  private memory: Memory = NEW_MEMORY;
  private lastChange = 0;

  constructor(private readonly emit: (at: number, level: TrustLevel) => void) {}

  add(step: LogStep): void {
    const { at } = step;
    if (step.type === 'started' || step.type === 'remembered') this.set(step.memory, at);
    else if (step.type === 'ended') this.set(this.memory, at);
    if (!step.actions) return;
    for (const action of step.actions) {
      if (action.type === 'learn' && ['evidence', 'reset'].includes(action.lesson.type)) {
        this.set(learn(this.memory, action.lesson, at), at);
      } else if (action.type === 'trust' && action.intervention !== null) {
        // It follows the lesson that it reports.
        const id = interventionId(action.intervention);
        this.changes.set(id, (this.changes.get(id) ?? 0) + this.lastChange);
      }
    }
  }

  private set(memory: Memory, at: number): void {
    const [before, after] = [trustLevel(this.memory.overall, at), trustLevel(memory.overall, at)];
    this.memory = memory;
    this.lastChange = after.competence - before.competence;
    this.emit(at, after);
  }
}
