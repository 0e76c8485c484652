import type { Command } from 'commander';
import { aPath, belowOne, seed, wholeNumber } from './option-values';
import { addRunOptions, PROMPTS_OPTION } from './run-options';
import { addSourceOptions } from './source-options';

const PATHS = ['<PATH...>', 'traces, files of votes, and folders of them'] as const;

export function addTrainingCommands(program: Command): void {
  addGenerateCommand(program);
  addLabelsCommand(program);
  const training = program
    .command('training')
    .description('export training sets, and train the local reward model');
  addExport(training);
  addFit(training);
}

function addGenerateCommand(program: Command): void {
  const generate = program
    .command('generate')
    .description('have a model write traces or gym scenarios');
  const subcommand = (name: string, description: string): Command =>
    addRunOptions(
      generate
        .command(name)
        .description(description)
        .argument('<DESCRIPTION>', 'who works on what, in a few sentences')
        .requiredOption('--out <DIR>', 'where to write; no file there is replaced', aPath),
    );
  subcommand('traces', 'write traces to label, with candidate tasks at each event')
    .option('--count <N>', 'how many traces', wholeNumber(1, 1000), 1)
    .option('--events <N>', 'events in each', wholeNumber(1, 500), 20)
    .option('--no-candidates', 'write the events only')
    .action(lazily(async () => (await import('./training-generate')).generateTraces));
  subcommand('scenario', 'write a scenario for the gym; none of its code is run')
    .option('--days <N>', 'simulated days', wholeNumber(1, 31), 7)
    .option('--tasks <N>', 'tasks in all', wholeNumber(1, 100), 10)
    .option('--test <command>', "the command that runs the project's tests", 'node --test')
    .action(lazily(async () => (await import('./training-generate')).generateScenario));
}

function addLabelsCommand(program: Command): void {
  const labels = program.command('labels').description('prepare and merge the labels of traces');
  const propose = labels
    .command('propose')
    .description("copy traces, adding a model's predicted tasks to each event's candidates")
    .argument(...PATHS)
    .requiredOption('--out <DIR>', 'where to write the copies', aPath);
  addRunOptions(propose).action(
    lazily(async () => (await import('./training-labels')).proposeTasks),
  );
  const judge = labels
    .command('judge')
    .description('let a model vote at each event; its votes are marked model-labelled')
    .argument(...PATHS);
  addRunOptions(judge).action(lazily(async () => (await import('./training-labels')).judgeTraces));
  labels
    .command('merge')
    .description("merge the labellers' votes by majority, and report their agreement")
    .argument(...PATHS)
    .option('--out <FILE.jsonl>', 'write the merged labels, with the counts of votes', aPath)
    .action(lazily(async () => (await import('./training-labels')).merge));
}

function addExport(parent: Command): void {
  const command = parent
    .command('export')
    .description('write chat JSON Lines for a reward model and for an agent, split by trace')
    .requiredOption('--out <DIR>', 'where to write them', aPath)
    .option('--labels <PATH...>', 'traces, with their votes')
    .option('--proactivebench <DIR>', "that data set's folder")
    .option('--gym <DIR...>', 'folders that lull gym run wrote')
    .option('--logs <LOGS...>', 'study bundles of participants who consented to the text tier')
    .option('--test-share <share>', 'the share of traces to hold out', belowOne, 0.2)
    .option('--seed <N>', 'decides which traces are held out', seed, 1)
    .option(...PROMPTS_OPTION);
  addSourceOptions(command).action(
    lazily(async () => (await import('./training-sets')).exportSets),
  );
}

function addFit(parent: Command): void {
  parent
    .command('fit')
    .description('train the local reward model, and score it on the held-out traces')
    .argument('<DIR>', 'a folder that lull training export wrote')
    .requiredOption('--out <FILE.json>', 'where to write the model', aPath)
    .action(lazily(async () => (await import('./training-sets')).fitModel));
}

/** An action whose module is loaded only when it runs, which keeps the other commands quick. */
function lazily<Given extends unknown[]>(load: () => Promise<(...given: Given) => unknown>) {
  return async (...given: Given): Promise<void> => {
    await (
      await load()
    )(...given);
  };
}
