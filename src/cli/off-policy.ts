import { Option, type Command } from 'commander';
import { BadInput } from '../contract/bad-input';
import { Moment, PolicyName } from '../contract/vocabulary';
import { addTrialOptions, trialRequest, type TrialOptions } from './effect-options';
import { columnOrNumber, listOf, numberThat, oneOf, seconds } from './option-values';
import { printWithNotes } from './print';
import {
  addSourceOptions,
  LOGS_HELP,
  ProblemList,
  sourceRequest,
  type SourceOptions,
} from './source-options';

interface Options extends SourceOptions {
  outcome: string;
  policy?: PolicyName;
  idleSeconds?: number;
  moments?: Moment[];
  chance: number;
  onlyAtDraws?: boolean;
}

const share = numberThat((it) => it >= 0 && it <= 1, 'a number from 0 to 1');
const moments = listOf(oneOf(Moment));

export function addOffPolicyCommands(program: Command): void {
  const ofLogs = program
    .command('off-policy')
    .description('estimate from randomised logs what another timing policy would achieve')
    .argument('[logs...]', LOGS_HELP)
    .requiredOption('--outcome <name>', 'a proximal outcome, such as errors_5min or resume_ms')
    .addOption(
      new Option('--policy <name>', 'the policy to value (default: the logged one)').choices(
        PolicyName.options,
      ),
    )
    .option('--idle-seconds <seconds>', 'the wait of the idle policy (default: as logged)', seconds)
    .option(
      '--moments <names>',
      `let it show help only at some of: ${Moment.options.join(', ')}`,
      moments,
    )
    .option('--chance <share>', 'let it show help only with this chance', share, 1)
    .option('--only-at-draws', 'leave out what it would show where no draw was made');
  addSourceOptions(ofLogs).action(valueFromLogs);

  const ofTable = program
    .command('off-policy-table')
    .description('estimate what another policy would achieve, from a table of its choices')
    .argument('<TABLE.csv>', 'one row for each decision point')
    .requiredOption('--target <column>', "the policy's chance of treating, or one number for all");
  addTrialOptions(ofTable).action(valueFromTable);
}

async function valueFromLogs(paths: string[], options: Options, command: Command): Promise<void> {
  const { outcome, policy, idleSeconds, moments, chance, onlyAtDraws = false } = options;
  if (idleSeconds !== undefined && policy !== 'idle') {
    throw new BadInput('--idle-seconds needs --policy idle.');
  }
  const table = paths.find((path) => /\.[ct]sv$/i.test(path));
  if (table) throw new BadInput(`${table} is a table. Give it to lull off-policy-table.`);
  const { requireSources } = await import('../analysis/sources');
  const { policyDataOfLogs } = await import('../analysis/estimators/policy-logs');
  const { describePolicyValue, valueOfPolicy } =
    await import('../analysis/estimators/policy-value');

  const problems = new ProblemList();
  const onProblem = problems.add;
  const { sessions } = await requireSources(sourceRequest(paths, options), onProblem);
  const idleMs = idleSeconds === undefined ? undefined : Math.round(idleSeconds * 1000);
  const target = { policy, idleMs, moments, chance };
  const data = await policyDataOfLogs({ sessions, target, outcome, onlyAtDraws, onProblem });
  problems.warnOfUnlisted();
  const result = { ...valueOfPolicy(outcome, data), target, ...problems.found };
  printWithNotes(command, result, describePolicyValue(result));
}

async function valueFromTable(
  path: string,
  options: TrialOptions & { target: string },
  command: Command,
): Promise<void> {
  const target = columnOrNumber(options.target);
  if (typeof target === 'number' && !(target >= 0 && target <= 1)) {
    throw new BadInput('--target needs a column, or a number from 0 to 1.');
  }
  const { describePolicyValue, policyDataOfTable, valueOfPolicy } =
    await import('../analysis/estimators/policy-value');
  const data = await policyDataOfTable(trialRequest(path, options), target);
  const result = valueOfPolicy(options.outcome, data);
  printWithNotes(command, result, describePolicyValue(result));
}
