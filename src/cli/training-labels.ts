import { basename, dirname, parse, resolve } from 'node:path';
import type { Command } from 'commander';
import { BadInput } from '../contract/bad-input';
import type { Agreement, Trace, TraceStep } from '../contract/labels';
import { readLabelled } from '../gym/pipeline/label-sources';
import { chooseAsModel } from '../gym/pipeline/model-votes';
import { freeName, jsonLines, writePrivately } from '../gym/pipeline/output';
import { latest } from '../gym/proactivebench/dataset';
import { modelJudge } from '../gym/proactivebench/judge';
import { predictAt } from '../gym/proactivebench/run-model';
import { mergeVotes, summariseVotes } from '../labels/merge';
import { traceText } from '../labels/trace-file';
import { saveVote, voteOf, VOTES_FILE } from '../labels/votes-file';
import { LongRun } from './long-run';
import { printResult, warn } from './print';
import type { RunOptions } from './run-options';

/** The steps, each with the tasks that the model predicts after it. */
export function withCandidates(steps: readonly TraceStep[], run: LongRun): Promise<TraceStep[]> {
  const model = run.model();
  return run.map('Proposing', [...steps.entries()], async ([at, step]) => {
    const events = latest(steps.slice(0, at + 1));
    const { tasks } = await predictAt(events, false, { prompts: run.prompts, model: () => model });
    return { ...step, candidates: [...new Set([...step.candidates, ...tasks])] };
  });
}

export async function proposeTasks(
  paths: string[],
  options: RunOptions & { out: string },
  command: Command,
): Promise<void> {
  const run = new LongRun(options, ['propose', paths, options.model]);
  const filled: Trace[] = [];
  for (const trace of readLabelled(paths, warn).traces) {
    filled.push({ ...trace, steps: await withCandidates(trace.steps, run) });
  }
  const files = filled.map((it) => {
    const name = freeName(options.out, parse(it.path).name, '.json');
    return writePrivately(options.out, `${name}.json`, traceText(it));
  });
  run.finish();
  printResult(command, { files }, files.join('\n'));
}

export async function judgeTraces(
  paths: string[],
  options: RunOptions,
  command: Command,
): Promise<void> {
  const run = new LongRun(options, ['judge', paths, options.model]);
  const model = run.model();
  const judge = modelJudge({ prompts: run.prompts, model: () => model });
  const voter = { labeller: basename(model.name).slice(-100), by: 'model' } as const;
  const places = readLabelled(paths, warn).traces.flatMap((trace) =>
    [...trace.steps.keys()].map((step) => ({ trace, step })),
  );
  const answers = await run.map('Judging', places, async (it) => ({
    ...it,
    choice: await chooseAsModel(it.trace.steps.slice(0, it.step + 1), judge),
  }));
  let votes = 0;
  for (const { trace, step, choice } of answers) {
    if (!choice) continue;
    saveVote(trace.path, voteOf(trace, step, { ...voter, ...choice }, Date.now()));
    votes++;
  }
  run.finish();
  const forPeople = `Saved model-labelled votes on ${votes} of ${places.length} events.`;
  printResult(command, { votes, events: places.length, labelledBy: 'model-labelled' }, forPeople);
}

export function merge(paths: string[], { out }: { out?: string }, command: Command): void {
  const { traces, votes } = readLabelled(paths, warn);
  const merged = mergeVotes(votes);
  const summary = summariseVotes(votes);
  if (out !== undefined) {
    if (VOTES_FILE.test(out) || traces.some((it) => resolve(it.path) === resolve(out))) {
      throw new BadInput(`${out} is the name of a trace or of a file of votes. Choose another.`);
    }
    const fileOf = new Map(traces.map((it) => [it.id, basename(it.path)]));
    const rows = merged.map((it) => ({ file: fileOf.get(it.trace), ...it }));
    writePrivately(dirname(out), basename(out), jsonLines(rows));
  }
  const counts = {
    events: traces.reduce((sum, it) => sum + it.steps.length, 0),
    labelled: merged.length,
    modelLabelled: merged.filter((it) => it.labelledBy === 'model-labelled').length,
    ties: merged.flatMap((it) => [it.helpNeeded, ...it.tasks]).filter((it) => it.label === null)
      .length,
  };
  const lines = [
    `Events with votes: ${counts.labelled} of ${counts.events}. Model-labelled: ${counts.modelLabelled}. Ties: ${counts.ties}.`,
    ...summary.labellers.map(
      ({ name, by, steps }) => `  ${name}${by === 'model' ? ' (a model)' : ''}: ${steps}`,
    ),
    `Agreement on need: ${describe(summary.agreement.need)}.`,
    `Agreement on tasks: ${describe(summary.agreement.tasks)}.`,
  ];
  printResult(command, { ...counts, ...summary }, lines.join('\n'));
}

function describe({ items, observed, alpha }: Agreement): string {
  if (observed === null) return 'no item has the votes of two people';
  const corrected = alpha?.toFixed(2) ?? 'none, as all votes are the same';
  return `${Math.round(100 * observed)}% on ${items} items, Krippendorff's alpha ${corrected}`;
}
