import type { ScriptSet } from '../../contract/script';
import { scriptsOf } from '../../study/conditions';
import type { Participation } from './participation';

/** The note that says that a script has had its one showing, and in which session. */
export function shownNote(step: string, script: string): string {
  return `shown.${step}.${script}`;
}

/**
 * The scripts of the running task. One that this session has shown stays, so that its card does.
 * Only the window with the focus is given the others, so two windows never both show one.
 */
export function scriptSetOf(
  participation: Participation,
  session: string,
  hasFocus: boolean,
): ScriptSet | null {
  const { step, startedAt, helping, elapsedMs } = participation.progress;
  if (step?.kind !== 'task' || startedAt === null || !helping) return null;
  const scripts = scriptsOf(participation.enrolled.study, step).filter(({ id }) => {
    const shownIn = participation.notes.get(shownNote(step.id, id));
    return shownIn === null ? hasFocus : shownIn === session;
  });
  const folder = participation.taskFolder(step);
  return { step: step.id, folder, elapsedMs, scripts };
}
