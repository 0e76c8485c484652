import { basename, dirname, resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { requireSources } from '../analysis/sources';
import { BadInput } from '../contract/bad-input';
import { gymMoments, labelMoments, readLabelled } from '../gym/pipeline/label-sources';
import { logMoments } from '../gym/pipeline/log-moments';
import { verdictsOf, type Moment } from '../gym/pipeline/moment';
import { writePrivately } from '../gym/pipeline/output';
import { judgeLocally, trainRewardModel } from '../gym/pipeline/train';
import { readTrainingSets, writeTrainingSets } from '../gym/pipeline/training-sets';
import type { SetOptions, SideSummary } from '../gym/pipeline/training-sets';
import { readDataset } from '../gym/proactivebench/dataset';
import { describeJudge } from '../gym/proactivebench/describe';
import { scoreJudge } from '../gym/proactivebench/score-judge';
import { promptsFrom, wholeNumber } from './long-run';
import { printResult, warn } from './print';
import { addSourceOptions, ProblemList, sourceRequest, type SourceOptions } from './source-options';
import { addGenerateCommand } from './training-generate';
import { addLabelsCommand } from './training-labels';

interface ExportOptions extends SetOptions, SourceOptions {
  labels?: string[];
  proactivebench?: string;
  gym?: string[];
  logs?: string[];
  prompts?: string;
}

export function addTrainingCommands(program: Command): void {
  addGenerateCommand(program);
  addLabelsCommand(program);
  const training = program
    .command('training')
    .description('export training sets, and train the local reward model');
  addExport(training);
  addFit(training);
}

function addExport(parent: Command): void {
  const command = parent
    .command('export')
    .description('write chat JSON Lines for a reward model and for an agent, split by trace')
    .requiredOption('--out <DIR>', 'where to write them')
    .option('--labels <PATH...>', 'traces, with their votes')
    .option('--proactivebench <DIR>', "that data set's labels")
    .option('--gym <DIR...>', 'folders that lull gym run wrote')
    .option('--logs <LOGS...>', 'study bundles; only consent to text lets one in')
    .option('--test-share <share>', 'the share of traces to hold out', shareOf, 0.2)
    .option('--seed <N>', 'decides which', wholeNumber, 1)
    .option('--prompts <DIR>', "prompt files to use in place of Lull's");
  addSourceOptions(command).action(async (options: ExportOptions) => {
    const manifest = writeTrainingSets(
      await gather(options),
      promptsFrom(options.prompts),
      options,
    );
    if (options.testShare > 0 && manifest.test.moments === 0) {
      warn('There is only one trace, so the test set is empty.');
    }
    const lines = [describeSide('Train', manifest.train), describeSide('Test', manifest.test)];
    printResult(command, manifest, [...lines, `Written to ${options.out}.`].join('\n'));
  });
}

async function gather(options: ExportOptions): Promise<Moment[]> {
  const { labels, proactivebench, gym, logs } = options;
  if (!(labels ?? proactivebench ?? gym ?? logs)) {
    throw new BadInput('Give --labels, --proactivebench, --gym or --logs.');
  }
  return [
    ...(labels ? labelMoments(readLabelled(labels, warn)) : []),
    ...(proactivebench ? readDataset(proactivebench).moments : []),
    ...(gym ? gymMoments(gym) : []),
    ...(logs ? await fromLogs(logs, options) : []),
  ];
}

async function fromLogs(paths: string[], options: SourceOptions): Promise<Moment[]> {
  const problems = new ProblemList();
  const sources = await requireSources(sourceRequest(paths, options), problems.add);
  const { moments, withoutConsent } = await logMoments(sources, problems.add);
  problems.warnOfUnlisted();
  if (withoutConsent > 0) warn(`Sessions left out, as no consent covers text: ${withoutConsent}.`);
  return moments;
}

function addFit(parent: Command): void {
  parent
    .command('fit')
    .description('train the local reward model, and score it on the held-out traces')
    .argument('<DIR>', 'a folder that lull training export wrote')
    .requiredOption('--out <FILE.json>', 'where to write the model')
    .action((folder: string, { out }: { out: string }, command: Command) => {
      const { train, test } = readTrainingSets(folder);
      const model = trainRewardModel(train);
      if (!model.need && !model.task) {
        throw new BadInput(`Nothing can be learned from ${folder}: it needs both a yes and a no.`);
      }
      const path = resolve(out);
      writePrivately(dirname(path), basename(path), `${JSON.stringify(model)}\n`);
      const judged = test
        .flatMap(verdictsOf)
        .map((it) => ({ ...it, said: judgeLocally(model, it.moment.events, it.task) }));
      const heldOut = judged.length > 0 ? scoreJudge(judged) : null;
      const lines = [
        `Trained on moments: ${listOf(model.trainedOn)}.`,
        ...(heldOut ? describeJudge('on held-out traces', heldOut) : ['No trace was held out.']),
        `To use it in the editor, set lull.model.rewardFile to ${path}`,
      ];
      printResult(command, { path, trainedOn: model.trainedOn, heldOut }, lines.join('\n'));
    });
}

function describeSide(name: string, { traces, reward, agent, labelledBy }: SideSummary): string {
  const sizes = `traces ${traces.length}, reward chats ${reward}, agent chats ${agent}`;
  return `${name}: ${sizes}. Moments: ${listOf(labelledBy) || 'none'}.`;
}

function listOf(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([who, count]) => `${count} ${who === 'people' ? 'labelled by people' : who}`)
    .join(', ');
}

function shareOf(text: string): number {
  const share = Number(text.replace(',', '.'));
  if (text.trim() !== '' && share >= 0 && share < 1) return share;
  throw new InvalidArgumentError('It must be 0 or more, and below 1.');
}
