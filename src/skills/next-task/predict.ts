import * as z from 'zod';
import type { Reply } from '../../tools/model';
import { ask, type AskTools } from '../assistant/ask';
import { clip, plainLine, TITLE_CHARS, WHY_CHARS } from '../assistant/text';
import { gistOf } from './history';

export interface Task {
  title: string;
  why: string;
}

/** What the model is told. All of it may be shared, and any part may be empty. */
export type Situation = Record<'activity' | 'diff' | 'code' | 'dismissed' | 'asked', string>;

const MAX_TASKS = 3;
/** For the draft, and again for its critique. */
const DRAFT_BYTES = 600;
/** What small models write in place of an empty list. */
const NO_TASK = /^(?:none|null|nothing|n a|no (?:tasks?|suggestions?))\b|^\S*$/;

const Tasks = z.object({
  tasks: z.array(z.object({ title: z.string(), why: z.string() })).max(MAX_TASKS),
});
const Judgement = z.object({ critique: z.string(), wanted: z.boolean() });

/** Up to three tasks, or none. With `judge`, a draft is critiqued, and revised unless it passes. */
export async function predictTasks(
  situation: Situation,
  judge: boolean,
  tools: AskTools,
  abort: AbortSignal,
): Promise<Reply<Task[]>> {
  async function write(draft: string, critique: string): Promise<Reply<Task[]>> {
    const reply = await ask(tools, 'next-task', { ...situation, draft, critique }, Tasks, abort);
    return reply.status === 'ok' ? { status: 'ok', value: tidy(reply.value.tasks) } : reply;
  }

  const first = await write('', '');
  if (!judge || first.status !== 'ok' || first.value.length === 0) return first;
  const draft = clip(first.value.map((it) => `- ${it.title}: ${it.why}`).join('\n'), DRAFT_BYTES);
  const judged = await ask(tools, 'next-task-judge', { ...situation, draft }, Judgement, abort);
  if (judged.status !== 'ok') return judged;
  const { wanted, critique } = judged.value;
  return wanted ? first : write(draft, clip(critique.trim() || 'Not wanted.', DRAFT_BYTES));
}

function tidy(tasks: readonly Task[]): Task[] {
  return tasks
    .map((it) => ({ title: plainLine(it.title, TITLE_CHARS), why: plainLine(it.why, WHY_CHARS) }))
    .filter((it) => it.why !== '' && !NO_TASK.test(gistOf(it.title)))
    .filter((it, at, all) => all.findIndex((o) => gistOf(o.title) === gistOf(it.title)) === at);
}
