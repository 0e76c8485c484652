import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { Help } from '../../../contract/help';
import type { SleepFinding, SleepNote } from '../../../contract/sleep';
import { type Checkers, createCheckers, SLEEP_LIMITS, type Verdict } from '../../../tools/checkers';
import type { Failure, Model, ModelRequest, ModelResult } from '../../../tools/model';
import { pathIn } from '../../../tools/shadow';
import { PASSING } from '../../assistant/job';
import type { Nothing } from '../../assistant/outcome';
import type { EditTools } from '../../assistant/propose';
import { plainLine, WHY_CHARS } from '../../assistant/text';
import { type Job, type JobContext, type JobOutcome, onlyNote } from '../job';

/** The tools name files by the user's own paths, so those decide what may be shared. */
export type ModelContext = JobContext & { tools: EditTools };

/** A job whose every answer from the model, and every verdict of a checker, is a step. */
export function modelJob(
  traits: Pick<Job, 'name' | 'resources'> & { runsModelCode: boolean },
  work: (context: ModelContext) => Promise<JobOutcome>,
): Job {
  const { name, resources, runsModelCode } = traits;
  return {
    name,
    resources,
    needs: { command: runsModelCode, model: true },
    async run(context) {
      const { assistant, workspace, tsserverPath } = context;
      if (runsModelCode && !assistant?.mayRunModelCode) {
        return onlyNote('skipped', 'It runs code that a model wrote, which you have not allowed.');
      }
      if (!assistant?.model()) return onlyNote('skipped', 'No model can be used now.');
      const checkers = createCheckers({
        workspace,
        tsserverPath,
        settings: () => [],
        onProblem: () => undefined,
        limits: SLEEP_LIMITS,
      });
      const tools: EditTools = {
        workspace,
        prompts: assistant.prompts,
        checkers: checkersInSteps(checkers, context),
        model() {
          const model = assistant.model();
          return model && modelInSteps(model, context);
        },
      };
      try {
        return await work({ ...context, tools });
      } finally {
        checkers.dispose();
      }
    },
  };
}

export function findingOf(context: JobContext, kind: string, help: Help): SleepFinding {
  const path = pathIn(context.shadow.roots.source, help.place?.uri ?? '') ?? '';
  const line = (help.place?.line ?? 0) + 1;
  return { kind, file: context.locate(path).file, line, summary: help.title, help };
}

/** Says why some work gave no help. */
export function noteOn(subject: string, { status, cause }: Nothing | Failure): SleepNote {
  const type = status === 'nothing' ? 'checked' : 'cut-off';
  return { type, text: plainLine(`${subject}: ${cause}`, WHY_CHARS) };
}

export function keyOf(kind: string, value: unknown): string {
  return `${kind} ${createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24)}`;
}

/** Leaves a step without saving it, so that a later run asks again. */
class Unanswered extends Error {
  constructor(readonly failure: Failure) {
    super(failure.cause);
  }
}

const Unusable = z.object({
  status: z.enum(['cut-off', 'refused', 'empty', 'invalid', 'too-long', 'cancelled']),
  cause: z.string(),
});

function modelInSteps(model: Model, context: JobContext): Model {
  return {
    name: model.name,
    contextTokens: model.contextTokens,
    async ask<Answer>(request: ModelRequest<Answer>): Promise<ModelResult<Answer>> {
      const answered = z.object({ status: z.literal('ok'), value: request.schema });
      const reply = await context
        .step<{ status: 'ok'; value: Answer } | Failure>({
          key: keyOf('ask', [model.name, request.system, request.user]),
          doing: 'asking the model',
          schema: z.union([answered, Unusable]),
          async work() {
            const result = await model.ask(request);
            if (result.status !== 'ok' && PASSING.has(result.status)) throw new Unanswered(result);
            return result;
          },
        })
        .catch((error: unknown) => {
          if (error instanceof Unanswered) return error.failure;
          throw error;
        });
      return { tokens: null, latencyMs: 0, ...reply };
    },
  };
}

const Position = z.object({ line: z.int(), character: z.int() });
const Findings = z.array(
  z.object({
    uri: z.string(),
    range: z.object({ start: Position, end: Position }),
    message: z.string(),
    source: z.string().nullable(),
    code: z.string().nullable(),
  }),
);
const StoredVerdict: z.ZodType<Verdict> = z.union([
  z.object({ status: z.literal('unchecked'), cause: z.string() }),
  z.object({
    status: z.literal('compared'),
    checker: z.string(),
    dependents: z.int(),
    complete: z.boolean(),
    removed: Findings,
    kept: Findings,
    added: Findings,
  }),
]);

function checkersInSteps(checkers: Checkers, context: JobContext): Checkers {
  return {
    check: (patches, abort) =>
      context.step({
        key: keyOf('check', patches),
        doing: 'checking for errors',
        schema: StoredVerdict,
        work: () => checkers.check(patches, abort),
      }),
    dispose: () => checkers.dispose(),
  };
}
