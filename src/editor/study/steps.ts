import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { StudyMessage } from '../../contract/study-page';
import type { StudyRecord } from '../../contract/study-record';
import { sha256 } from '../../study/folder';
import type { StudyRun } from '../../study/run';
import type { StudyContext } from './context';
import { loadStudyFile } from './joining';
import { draftNote } from './page-model';
import type { Participation } from './participation';

export const SOURCE_NOTE = 'source';

type Message<Type> = Extract<StudyMessage, { type: Type }>;

export async function keepAnswer(context: StudyContext, message: Message<'answer'>): Promise<void> {
  const { current } = context;
  const step = current?.progress.step;
  if (!current || step?.id !== message.step || step.kind !== 'questionnaire') return;
  const { item, value } = message;
  if (step.questionnaire.items.find(({ id }) => id === item)?.type === 'text') {
    current.notes.set(draftNote(step.id, item), String(value ?? ''));
  } else {
    await context.act((run) => run.answer(step.id, item, value));
  }
}

/** The page sends all its answers again, so what is recorded is what was on screen. */
export async function goOn(
  context: StudyContext,
  { step, answers }: Message<'continue'>,
): Promise<void> {
  const given = Object.entries(answers);
  await context.act((run) => given.flatMap(([item, value]) => run.answer(step, item, value)));
  const ended = await context.act((run) => run.endStep(step));
  if (ended.length > 0)
    for (const [item] of given) context.current?.notes.remove(draftNote(step, item));
}

/** For a preview, in which no researcher should have to wait out a day. */
export function skippedStep({ progress }: StudyRun): StudyRecord[] {
  const { step, period } = progress;
  if (!step) return [];
  const place = { step: step.id, condition: step.condition?.name ?? null, period, session: null };
  const stamp = { id: randomUUID(), at: Date.now() };
  return [{ type: 'step-ended', ...stamp, ...place, kind: step.kind, task: null }];
}

/** The hash of the study as it is now. Null if its file was moved or deleted, which changes nothing. */
export async function presentHash({ records, hash, notes }: Participation): Promise<string | null> {
  const joined = records.find((it) => it.type === 'joined');
  if (joined?.studyHash !== hash) return hash;
  const source = notes.get(SOURCE_NOTE);
  if (source === null || !existsSync(source)) return null;
  try {
    return (await loadStudyFile(source)).hash;
  } catch {
    // It was a valid study at the time of joining.
    return sha256(await readFile(source).catch(() => basename(source)));
  }
}
