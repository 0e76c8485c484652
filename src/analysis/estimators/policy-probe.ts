import { learn } from '../../agent/memory';
import { planDelivery } from '../../agent/policies';
import { Situation } from '../../agent/situation';
import { trustLevel } from '../../agent/trust';
import type { Decision, Reason } from '../../contract/actions';
import type { EventOf } from '../../contract/events';
import type { LogStep } from '../../contract/log-record';
import type { Memory } from '../../contract/memory';
import type { AgentSettings } from '../../contract/settings';
import type { Moment, PolicyName } from '../../contract/vocabulary';

/** The policy to value. What is left out stays as it was logged. */
export interface TargetPolicy {
  policy?: PolicyName | undefined;
  idleMs?: number | undefined;
  /** The only moments at which it shows help. */
  moments?: readonly Moment[] | undefined;
  /** Its chance of showing where it would. */
  chance: number;
}

/** The silences after which help goes on waiting for its moment. */
const WAITING = new Set<Reason>([
  'typing',
  'better-moment',
  'on-demand',
  'silent',
  'budget',
  'backing-off',
]);

/** A real timer fires a little late, so a draw this soon after the policy's time is at its time. */
const LATE_MS = 1000;

/**
 * Follows a session as it really went, and asks another policy at each step what it would do there.
 * Unlike a replay, that policy's own choices never change what comes next.
 */
export class PolicyProbe {
  /** The policy's chance of showing, by the number of each decision that was drawn. */
  readonly targets = new Map<number, number>();
  /** Times when it would have shown help, and the log had no chance of that. */
  untried = 0;
  /** Draws at which it would have gone on waiting. */
  waited = 0;

  private readonly situation: Situation;
  private settings: AgentSettings;
  private memory: Memory;
  private now = { t: 0, at: 0 };
  /** The waiting help, with its chance of acceptance. */
  private readonly waiting = new Map<string, number>();
  private readonly dueMs = new Map<string, number>();
  private plannedMs: number | null = null;
  private isCounted = false;

  constructor(
    started: EventOf<'started'>,
    private readonly target: TargetPolicy,
  ) {
    this.settings = started.settings;
    this.memory = started.memory;
    this.situation = new Situation(started.memory.rhythm);
  }

  add(step: LogStep): void {
    this.now = { t: Math.max(this.now.t, step.t), at: step.at };
    if (this.plannedMs !== null && this.now.t > this.plannedMs + LATE_MS) {
      this.untried += 1;
      this.isCounted = true;
      this.plannedMs = null;
    }
    this.observe(step);
    for (const action of step.actions ?? []) {
      if (action.type === 'learn') this.memory = learn(this.memory, action.lesson, step.at);
      else if (action.type === 'decision') this.decide(action);
      else if (action.type === 'outcome') this.forget([action.intervention]);
    }
    if (this.plannedMs === null || this.plannedMs >= this.now.t) this.plannedMs = this.nextShowMs();
  }

  private observe(step: LogStep): void {
    this.situation.observe(step, this.now.t);
    if (step.type === 'configured') {
      this.settings = step.settings;
    } else if (step.type === 'remembered') {
      this.memory = step.memory;
      this.situation.pauses.remember(step.memory.rhythm);
    } else if (step.type === 'reset' && step.kind === null) {
      this.situation.forgetRhythm();
    } else if (step.type === 'job-ended' && step.help) {
      this.dueMs.set(step.need, this.now.t);
    }
  }

  private decide(decision: Decision): void {
    const { needs, draw, reason, moment, inferred } = decision;
    if (draw === null && !WAITING.has(reason)) {
      this.forget(needs);
      return;
    }
    for (const need of needs) {
      // The log has only the batch's highest chance, so help keeps the one that it came with.
      if (!this.waiting.has(need)) this.waiting.set(need, inferred.acceptance ?? 0);
      if (!this.dueMs.has(need)) this.dueMs.set(need, this.now.t);
    }
    if (draw === null) return;
    const atMs = this.isLoggedPolicy ? this.now.t : this.plan();
    const isDue = atMs !== null && atMs <= this.now.t;
    if (atMs !== null && !isDue) this.waited += 1;
    this.targets.set(decision.decision, isDue && this.allows(moment) ? this.target.chance : 0);
    this.forget(needs);
  }

  private forget(needs: readonly string[]): void {
    for (const need of needs) {
      this.waiting.delete(need);
      this.dueMs.delete(need);
    }
    if (this.waiting.size > 0) return;
    this.plannedMs = null;
    this.isCounted = false;
  }

  /** When it would show the waiting help if nothing else happened. */
  private nextShowMs(): number | null {
    const isRandomised = this.settings.probability < 1;
    if (this.waiting.size === 0 || this.isCounted || this.isLoggedPolicy) return null;
    const atMs = isRandomised && this.target.chance > 0 ? this.plan() : null;
    if (atMs === null) return null;
    return this.allows(this.situation.observed.freshBoundary(atMs)?.moment ?? 'pause')
      ? atMs
      : null;
  }

  private plan(): number | null {
    const { policy = this.settings.policy, idleMs = this.settings.idleMs } = this.target;
    const plan = planDelivery({
      nowMs: this.now.t,
      situation: this.situation,
      settings: { ...this.settings, policy, idleMs },
      waiting: {
        sinceMs: Math.min(...[...this.waiting.keys()].map((it) => this.dueMs.get(it) ?? Infinity)),
        urgent: false,
        benefit: [...this.waiting.values()].reduce((sum, chance) => sum + chance, 0),
      },
      timingTrust: trustLevel(this.memory.overall, this.now.at).timing,
    });
    return plan.type === 'show' ? plan.atMs : null;
  }

  private allows(moment: Moment | null): boolean {
    return this.target.moments?.some((it) => it === moment) ?? true;
  }

  /** Then the log itself says when it shows, budget and back-off included. */
  private get isLoggedPolicy(): boolean {
    const { policy = this.settings.policy, idleMs = this.settings.idleMs } = this.target;
    return (
      policy === this.settings.policy && (policy !== 'idle' || idleMs === this.settings.idleMs)
    );
  }
}
