import type { Study } from '../contract/study-file';
import { balancedAt } from './assignment';
import { joinCode, participantId } from './join-code';
import { planOf } from './plan';

export interface Participant {
  participant: string;
  code: string;
  conditions: string[];
  tasks: string[];
}

export function participantOf(study: Study, enrolment: number): Participant {
  const { conditions, steps } = planOf(study, enrolment);
  const tasks = steps.flatMap((it) => (it.kind === 'task' ? it.task.id : []));
  return {
    participant: participantId(enrolment),
    code: joinCode(study, enrolment),
    conditions,
    tasks,
  };
}

/**
 * An enrolment number for each person, given their strata. Each stratum fills balanced runs of its
 * own, so people who are added at the end change nobody's number.
 */
export function enrolmentsFor(study: Study, strata: readonly string[]): number[] {
  const runLength = balancedAt(study).conditions;
  const lastGiven = new Map<string, number>();
  let runs = 0;
  return strata.map((stratum) => {
    const last = lastGiven.get(stratum) ?? 0;
    const enrolment = (last % runLength === 0 ? runs++ * runLength : last) + 1;
    lastGiven.set(stratum, enrolment);
    return enrolment;
  });
}
