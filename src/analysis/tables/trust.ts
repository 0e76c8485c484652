import { learn, NEW_MEMORY } from '../../agent/memory';
import { trustLevel } from '../../agent/trust';
import type { ActionOf, TrustLevel } from '../../contract/actions';
import type { Stamp } from '../../contract/event-schema';
import { Evidence, type Memory } from '../../contract/memory';
import { interventionId } from '../cells';
import { columnsOf, defineTable } from '../table';

interface Row {
  action: ActionOf<'trust'>;
  stamp: Stamp;
  overall: Record<'before' | 'after', TrustLevel>;
}

const { observed, inferred } = columnsOf<Row>();

const ASPECTS = [
  ['competence', 'the help is right and wanted'],
  ['timing', 'it comes at a good time'],
] as const;

export const trust = defineTable<Row>()({
  name: 'trust',
  meaning: 'One row for each piece of evidence about trust, in one kind or in Lull as a whole.',
  columns: [
    observed('time', 'time', 'When the evidence came.', (it) => it.stamp.at),
    observed('elapsed_ms', 'integer', 'Time since the session began.', (it) => it.stamp.t),
    observed('kind', 'id', 'The kind of help; empty for Lull as a whole.', (it) => it.action.kind),
    observed(
      'intervention',
      'text',
      'The intervention that gave the evidence, if any.',
      ({ action }) => action.intervention && interventionId(action.intervention),
    ),
    observed('evidence', 'text', 'What happened.', (it) => it.action.evidence, {
      values: Evidence.options,
    }),
    ...ASPECTS.flatMap(([aspect, belief]) =>
      (['before', 'after'] as const).flatMap((when) => [
        inferred(
          `${aspect}_${when}`,
          'number',
          `Trust that ${belief}, ${when} the evidence, from 0 to 1.`,
          (it) => it.action.inferred[when][aspect],
        ),
        inferred(
          `overall_${aspect}_${when}`,
          'number',
          'The same for Lull as a whole, which all evidence moves.',
          (it) => rounded(it.overall[when][aspect]),
        ),
      ]),
    ),
  ],
  collect(emit) {
    // An action tells only of its own kind, so the logged lessons are learned again.
    let memory = NEW_MEMORY;
    let earlier = memory;
    return {
      add(step) {
        if (step.type === 'started' || step.type === 'remembered') memory = step.memory;
        if (!step.actions) return;
        for (const action of step.actions) {
          if (action.type === 'learn' && ['evidence', 'reset'].includes(action.lesson.type)) {
            [earlier, memory] = [memory, learn(memory, action.lesson, step.at)];
          } else if (action.type === 'trust') {
            const level = (of: Memory): TrustLevel => trustLevel(of.overall, step.at);
            emit({
              action,
              stamp: step,
              overall: { before: level(earlier), after: level(memory) },
            });
          }
        }
      },
    };
  },
});

/** To four places, as the log has the others. */
function rounded(share: number): number {
  return Number(share.toFixed(4));
}
