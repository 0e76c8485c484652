import { InvalidArgumentError, Option, type Command } from 'commander';
import { BadInput } from '../contract/bad-input';
import { DEFAULT_AGENT_SETTINGS } from '../contract/settings';
import { PolicyName } from '../contract/vocabulary';
import { runTimingBenchmark, type TimingResult } from '../gym/timing-benchmark';
import { readTrace } from '../gym/typing-trace';
import { printResult } from './print';

interface Options {
  policy: PolicyName;
  idleSeconds?: number;
}

export function addTimingBenchmark(parent: Command): void {
  parent
    .command('timing')
    .description('run a timing policy over a typing trace, and count collisions and delay')
    .argument('<TRACE.csv>', 'a table with the columns time_ms and kind')
    .addOption(
      new Option('--policy <name>', 'the timing policy')
        .choices(PolicyName.options)
        .default(DEFAULT_AGENT_SETTINGS.policy),
    )
    .addOption(
      new Option(
        '--idle-seconds <seconds>',
        `the wait of the idle policy (default: ${DEFAULT_AGENT_SETTINGS.idleMs / 1000})`,
      ).argParser(parseSeconds),
    )
    .action(async (path: string, { policy, idleSeconds }: Options, command: Command) => {
      const settings = { ...DEFAULT_AGENT_SETTINGS, policy };
      if (idleSeconds !== undefined) {
        if (policy !== 'idle') throw new BadInput('--idle-seconds needs --policy idle.');
        settings.idleMs = Math.round(idleSeconds * 1000);
      }
      const result = runTimingBenchmark(await readTrace(path), settings);
      printResult(command, { policy, ...result }, describe(policy, result));
    });
}

function parseSeconds(text: string): number {
  const seconds = Number(text.replace(',', '.'));
  if (text.trim() !== '' && seconds >= 0 && seconds <= 86_400) return seconds;
  throw new InvalidArgumentError('Give a number of seconds from 0 to 86400.');
}

function describe(policy: PolicyName, result: TimingResult): string {
  const { needs, shown, collisionRate, medianDelayS, meanDelayS } = result;
  const lines = [`Policy      ${policy}`, `Needs       ${needs}, of which ${shown} shown`];
  if (collisionRate !== null && medianDelayS !== null && meanDelayS !== null) {
    lines.push(
      `Collisions  ${(100 * collisionRate).toFixed(1)}% were followed by an edit within 5 s`,
      `Delay       median ${medianDelayS.toFixed(1)} s, mean ${meanDelayS.toFixed(1)} s`,
    );
  }
  return lines.join('\n');
}
