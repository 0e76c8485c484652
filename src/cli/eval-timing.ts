import { Option, type Command } from 'commander';
import { percent } from '../analysis/words';
import { BadInput } from '../contract/bad-input';
import { DEFAULT_AGENT_SETTINGS } from '../contract/settings';
import { PolicyName } from '../contract/vocabulary';
import { runTimingBenchmark, type TimingResult } from '../gym/timing-benchmark';
import { readTrace } from '../gym/typing-trace';
import { seconds } from './option-values';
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
      ).argParser(seconds),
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

function describe(policy: PolicyName, result: TimingResult): string {
  const { needs, shown, collisionRate, medianDelayS, meanDelayS } = result;
  const lines = [`Policy      ${policy}`, `Needs       ${needs}, of which ${shown} shown`];
  if (collisionRate !== null && medianDelayS !== null && meanDelayS !== null) {
    lines.push(
      `Collisions  ${percent(collisionRate, 1)} were followed by an edit within 5 s`,
      `Delay       median ${medianDelayS.toFixed(1)} s, mean ${meanDelayS.toFixed(1)} s`,
    );
  }
  return lines.join('\n');
}
