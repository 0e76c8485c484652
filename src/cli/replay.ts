import { Option, type Command } from 'commander';
import { replayLogs } from '../analysis/replay';
import { comparePolicy } from '../analysis/replay-policy';
import { describeComparison, describeReplay } from '../analysis/replay-text';
import { PolicyName } from '../contract/vocabulary';
import { describeProblem, type LogProblem } from '../log/problem';
import { printResult, warn } from './print';

/** The first few show what is wrong with a log, and `lull export` lists many more. */
const LISTED_PROBLEMS = 100;

export function addReplayCommand(program: Command): void {
  program
    .command('replay')
    .description('run logs through the agent again, and check that it does the same')
    .argument('[logs...]', "log files and folders (default: the data folder's logs)")
    .addOption(
      new Option('--policy <name>', 'show what this policy would have done instead').choices(
        PolicyName.options,
      ),
    )
    .action(async (paths: string[], { policy }: { policy?: PolicyName }, command: Command) => {
      const found = { problemCount: 0, problems: [] as LogProblem[] };
      const onProblem = (problem: LogProblem): void => {
        if (++found.problemCount <= LISTED_PROBLEMS) {
          found.problems.push(problem);
          warn(describeProblem(problem));
        } else if (found.problemCount === LISTED_PROBLEMS + 1) {
          warn('Further problems are not listed.');
        }
      };

      if (policy) {
        const comparison = await comparePolicy({ paths, onProblem }, policy);
        printResult(command, { ...comparison, ...found }, describeComparison(comparison));
      } else {
        const replay = await replayLogs({ paths, onProblem });
        printResult(command, { ...replay, ...found }, describeReplay(replay));
        if (replay.mismatches > 0) process.exitCode = 1;
      }
    });
}
