import type { Decision } from '../../contract/actions';
import type { Stamp } from '../../contract/event-schema';
import type { PolicyName } from '../../contract/vocabulary';
import { interventionId } from '../cells';
import { columnsOf, defineTable } from '../table';

interface Row {
  action: Decision;
  stamp: Stamp;
  policy: PolicyName | null;
}

const { observed, inferred } = columnsOf<Row>();

export const decisions = defineTable<Row>({
  name: 'decisions',
  meaning: 'One row for each decision point, silence too.',
  columns: [
    observed('decision', 'integer', 'Its number in the session.', (it) => it.action.decision),
    observed('time', 'time', 'When it was made.', (it) => it.stamp.at),
    observed('elapsed_ms', 'integer', 'Time since the session began.', (it) => it.stamp.t),
    observed('policy', 'text', 'The timing policy in force.', (it) => it.policy),
    observed('moment', 'text', 'The moment; empty if there was none.', (it) => it.action.moment),
    observed(
      'available',
      'boolean',
      'Whether help could be shown, settled before any draw. False for help that skips a draw.',
      (it) => it.action.available,
    ),
    observed('reason', 'text', 'Why it went as it did.', (it) => it.action.reason),
    observed(
      'probability',
      'number',
      'The chance of showing that was really used: 0 if ruled out, 1 if certain.',
      (it) => it.action.probability,
    ),
    observed('draw', 'number', 'The random draw, if there was one.', (it) => it.action.draw),
    observed('treated', 'boolean', 'Whether help was shown.', (it) => it.action.treated),
    observed(
      'need_count',
      'integer',
      'How many needs it was about.',
      (it) => it.action.needs.length,
    ),
    observed(
      'needs',
      'text',
      'Their ids, as in `intervention`, with spaces between.',
      (it) => it.action.needs.map(interventionId).join(' ') || null,
    ),
    observed(
      'since_edit_ms',
      'integer',
      'Time since the last edit; empty before the first.',
      (it) => it.action.sinceEditMs,
    ),
    inferred('doing', 'text', 'What the developer seemed to do.', (it) => it.action.inferred.doing),
    inferred(
      'collision',
      'number',
      'Chance of an edit within the next 5 s.',
      (it) => it.action.inferred.collision,
    ),
    inferred(
      'acceptance',
      'number',
      'Highest chance of acceptance among the needs.',
      (it) => it.action.inferred.acceptance,
    ),
  ],
  collect(emit) {
    let policy: PolicyName | null = null;
    return {
      add(step) {
        if (step.type === 'started' || step.type === 'configured') policy = step.settings.policy;
        if (!step.actions) return;
        for (const action of step.actions) {
          if (action.type === 'decision') emit({ action, stamp: step, policy });
        }
      },
    };
  },
});
