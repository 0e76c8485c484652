import { Option, type Command } from 'commander';
import { PolicyName } from '../contract/vocabulary';
import { printResult } from './print';
import {
  addSourceOptions,
  LOGS_HELP,
  ProblemList,
  sourceRequest,
  type SourceOptions,
} from './source-options';

/** The first few show what is wrong with a log, and `lull export` lists many more. */
const LISTED_PROBLEMS = 100;

interface Options extends SourceOptions {
  policy?: PolicyName;
}

export function addReplayCommand(program: Command): void {
  const command = program
    .command('replay')
    .description('run logs through the agent again, and check that it does the same')
    .argument('[logs...]', LOGS_HELP)
    .addOption(
      new Option('--policy <name>', 'show what this policy would have done instead').choices(
        PolicyName.options,
      ),
    );
  addSourceOptions(command).action(runReplay);
}

async function runReplay(paths: string[], options: Options, command: Command): Promise<void> {
  const { describeComparison, describeReplay } = await import('../analysis/replay-text');
  const problems = new ProblemList(LISTED_PROBLEMS);
  // A check of each log by itself pools nothing, but a comparison of policies does.
  const simulated = options.simulated ?? (options.policy ? undefined : 'include');
  const request = { ...sourceRequest(paths, { ...options, simulated }), onProblem: problems.add };
  if (options.policy) {
    const { comparePolicy } = await import('../analysis/replay-policy');
    const comparison = await comparePolicy(request, options.policy);
    printResult(command, { ...comparison, ...problems.found }, describeComparison(comparison));
  } else {
    const { replayLogs } = await import('../analysis/replay');
    const replay = await replayLogs(request);
    printResult(command, { ...replay, ...problems.found }, describeReplay(replay));
    if (replay.mismatches > 0) process.exitCode = 1;
  }
  problems.warnOfUnlisted();
}
