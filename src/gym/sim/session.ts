import { EditorMirror } from '../../engine/editor-mirror';
import { Engine } from '../../engine/engine';
import { logPath } from '../../log/data-folder';
import { SimulatedClock } from './clock';
import { Desk } from './desk';
import { seedFor } from './draws';
import { editorSide, engineStartFor, type SessionPlan } from './engine-start';
import { SYNTHETIC_FILE, SYNTHETIC_TEXT, SyntheticNeeds } from './synthetic-needs';
import { SYNTHETIC_FOLDER, USUAL_WORKLOAD, type Workload } from './synthetic-needs';
import { type Burst, Typist } from './typist';
import type { Exchange, SimulatedUser } from './user';

export interface SessionOptions extends SessionPlan {
  /** Passing the same user to the next session carries their trust over. */
  user: SimulatedUser;
  durationMs: number;
  workload?: Partial<Workload>;
}

export interface SimulatedSession {
  logPath: string;
  /** What the user met and answered in this session. */
  exchanges: Exchange[];
}

/** The user opens the inbox unprompted at one boundary in so many. Assumed. */
const ASKS_EVERY_BOUNDARIES = 12;

const FILES = [SYNTHETIC_FILE, `${SYNTHETIC_FILE}-2`, `${SYNTHETIC_FILE}-3`];
const RUN = { command: 'simulated tests', source: 'terminal' } as const;
const RUN_MS = 2500;

/** Runs the engine that ships for one session, with made-up needs, and leaves an ordinary log. */
export async function simulateSession(options: SessionOptions): Promise<SimulatedSession> {
  const { user, seed, session, durationMs, folder } = options;
  const known = user.history.length;
  const clock = new SimulatedClock(session.startedAt);
  const workload = { ...USUAL_WORKLOAD, ...options.workload };
  const needs = new SyntheticNeeds(
    clock,
    workload,
    seedFor(seed, session.id, 'needs'),
    (errors) => {
      desk.sense({ type: 'diagnostics', file: SYNTHETIC_FILE, errors, warnings: 0 });
      engine.signals.add({ type: 'problems', uri: SYNTHETIC_FILE });
    },
  );
  const desk: Desk = new Desk(clock, user, needs);
  const faults: unknown[] = [];
  const start = engineStartFor(options, [SYNTHETIC_FOLDER]);
  const document = { uri: SYNTHETIC_FILE, language: 'plaintext', text: SYNTHETIC_TEXT };
  const documents = { all: () => [document], get: () => document };
  const engine: Engine = await Engine.open({
    ...editorSide((cards) => desk.present(cards), faults),
    start,
    clock,
    workspace: new EditorMirror(start.surroundings, documents, () => Promise.resolve([])),
    skills: () => needs.skills,
  });
  desk.listener = (sensed) => engine.sense(sensed);
  try {
    const typist = new Typist(user.persona.rhythm, seedFor(seed, session.id, 'typing'));
    await new Routine(clock, desk, durationMs).follow(typist, needs);
    await engine.flush();
  } finally {
    engine.close();
  }
  if (faults.length > 0) throw faults[0];
  return { logPath: logPath(folder, session.id), exchanges: user.history.slice(known) };
}

/** A user's activity from the start of a session to its end. */
class Routine {
  private boundaries = 0;
  private file = SYNTHETIC_FILE;
  private offset = 0;

  constructor(
    private readonly clock: SimulatedClock,
    private readonly desk: Desk,
    private readonly endMs: number,
  ) {}

  async follow(typist: Typist, needs: SyntheticNeeds): Promise<void> {
    const { clock, desk } = this;
    desk.setDepths();
    this.switchFile();
    desk.sense({ type: 'diagnostics', file: this.file, errors: 0, warnings: 0 });
    while (clock.now().t < this.endMs) {
      const burst = typist.next();
      needs.worked(burst.edits.reduce((sum, { gapMs }) => sum + gapMs, burst.pauseMs));
      await this.type(burst);
      await this.rest(burst);
    }
    desk.sense({ type: 'ended' });
  }

  private async type({ edits }: Burst): Promise<void> {
    for (const { gapMs, deletes } of edits) {
      if (!(await this.wait(gapMs))) return;
      this.offset = Math.max(0, this.offset + (deletes ? -1 : 1));
      const { file, offset } = this;
      const size = { inserted: Number(!deletes), deleted: Number(deletes), newlines: 0 };
      const place = { file, offset, line: 0, endsWith: 'word', lineBalanced: true } as const;
      this.desk.sense({ type: 'edit', origin: 'typing', ...place, ...size });
    }
  }

  private async rest({ boundary, pauseMs, breakMs }: Burst): Promise<void> {
    const { clock, desk } = this;
    desk.nextEditMs = clock.now().t + pauseMs + breakMs;
    const untilMs = clock.now().t + pauseMs;
    if (boundary) await this.cross(boundary);
    if (!(await this.wait(untilMs - clock.now().t)) || breakMs === 0) return;
    desk.leave();
    if (await this.wait(breakMs)) desk.comeBack();
    desk.nextEditMs = clock.now().t;
  }

  private async cross(boundary: NonNullable<Burst['boundary']>): Promise<void> {
    const { desk } = this;
    const run = ++this.boundaries;
    if (boundary === 'file-switch') this.switchFile();
    else desk.sense({ type: 'save', file: this.file, manual: true });
    if (boundary === 'commit') desk.sense({ type: 'commit', repository: 'file:///simulated' });
    if (boundary === 'run') {
      desk.sense({ type: 'run-started', run, ...RUN });
      if (await this.wait(RUN_MS)) desk.sense({ type: 'run-ended', run, exitCode: 0, ...RUN });
    }
    if (run % ASKS_EVERY_BOUNDARIES === 0) desk.openInbox();
  }

  private switchFile(): void {
    const file = (this.file = FILES[this.boundaries % FILES.length] ?? SYNTHETIC_FILE);
    this.desk.sense({ type: 'file-switch', file, language: 'plaintext', form: 'file', folder: 0 });
  }

  /** False if the session ends first. */
  private async wait(ms: number): Promise<boolean> {
    const leftMs = this.endMs - this.clock.now().t;
    await this.clock.advance(Math.min(ms, leftMs));
    return ms < leftMs;
  }
}
