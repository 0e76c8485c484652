import type { ActionOf } from '../../contract/actions';
import type { Stamp } from '../../contract/event-schema';
import { Evidence } from '../../contract/memory';
import { interventionId } from '../cells';
import { columnsOf, defineTable } from '../table';

interface Row {
  action: ActionOf<'trust'>;
  stamp: Stamp;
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
      (['before', 'after'] as const).map((when) =>
        inferred(
          `${aspect}_${when}`,
          'number',
          `Trust that ${belief}, ${when} the evidence, from 0 to 1.`,
          (it) => it.action.inferred[when][aspect],
        ),
      ),
    ),
  ],
  collect: (emit) => ({
    add(step) {
      if (!step.actions) return;
      for (const action of step.actions) {
        if (action.type === 'trust') emit({ action, stamp: step });
      }
    },
  }),
});
