import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { freezeStudy } from '../../src/study/folder';
import { StudyJournal } from '../../src/study/journal';
import { planOf } from '../../src/study/plan';
import { StudyRun } from '../../src/study/run';

/** Takes the next step in a study's folder, where other windows may be doing the same. */
export async function takePart({ study, hash }, folder, session, answer) {
  if (!existsSync(join(folder, 'study.json'))) await freezeStudy(folder, study);
  let added = [];
  await new StudyJournal(folder).update((records) => {
    const run = new StudyRun({ study, plan: planOf(study, 1) }, records, {
      now: Date.now(),
      session,
    });
    added = records.length === 0 ? run.join(hash, study.tiers) : nextRecords(run, answer);
    return added;
  });
  return added;
}

function nextRecords(run, answer) {
  const { step, startedAt, due } = run.progress;
  if (due === 'advance') return run.advance();
  if (step.kind !== 'task') return run.answer(step.id, 'why', answer);
  if (startedAt === null) return run.startTask(step.id);
  return run.endTask(step.id, { passed: true, exitCode: 0, selfReport: null });
}
