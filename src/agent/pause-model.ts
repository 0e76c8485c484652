import type { AgentEvent } from '../contract/events';
import type { Rhythm } from '../contract/rhythm';

export const EMPTY_RHYTHM: Rhythm = { pauses: 0 };

/** Adds what one window learned to what all have learned. */
export function mergeRhythm(known: Rhythm, learned: Rhythm): Rhythm {
  return { pauses: known.pauses + learned.pauses };
}

/** Estimates how long the current pause in editing will last. */
export class PauseModel {
  private lastEditMs = 0;

  constructor(private readonly rhythm: Rhythm) {}

  observe(event: AgentEvent, nowMs: number): void {
    if (event.type === 'edit') this.lastEditMs = nowMs;
  }

  /** The chance of an edit within 5 s of `atMs`, if there is none before then. */
  collisionChance(atMs: number): number {
    return 5000 / (5000 + atMs - this.lastEditMs + this.rhythm.pauses);
  }

  /** The median pause of this person, for the view of what Lull believes. Null if unknown. */
  typicalPauseMs(): number | null {
    return null;
  }

  /** What was learned since the last call, if anything. */
  takeLearned(): Rhythm | null {
    return null;
  }
}
