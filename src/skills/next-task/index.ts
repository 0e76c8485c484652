import type { Skill } from '../skill';
import { NextTask } from './next-task';
import type { NextTaskTools } from './suggest';

export { NextTaskGate } from './gate';
export { predictTasks, type Situation, type Task } from './predict';
export { loadRewardModel } from './reward';

/** Predicts what the developer needs next, and carries out a task that they accept. */
export function createNextTask(tools: NextTaskTools): Skill {
  return new NextTask(tools);
}
