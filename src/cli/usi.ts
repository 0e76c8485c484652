import { InvalidArgumentError, type Command } from 'commander';
import type { SourceRequest } from '../analysis/sources';
import { BadInput } from '../contract/bad-input';
import type { Person } from '../gym/usi/person';
import { printResult, warn } from './print';
import { addKeyOption, ProblemList } from './source-options';

export interface SplitOptions {
  splits: number;
  seed: number;
}

interface Options extends SplitOptions {
  human: string[];
  simulated: string[];
  key?: string[];
}

export const DATA_HELP = 'logs, folders, bundles, transcripts, or tables of typing or acceptance';

const MOST_SPLITS = 1000;

export function addUsiCommand(program: Command): void {
  const usi = program
    .command('usi')
    .description('measure how near simulated users are to real ones: the User-Sim Index')
    .requiredOption('--human <LOGS...>', `from people: ${DATA_HELP}`)
    .requiredOption('--simulated <LOGS...>', 'the same from simulated users');
  addSplitOptions(addKeyOption(usi), 50).action(async (options: Options, command: Command) => {
    const { compare } = await import('../gym/usi/compare');
    const { describeComparison } = await import('../gym/usi/describe');
    const problems = new ProblemList();
    const keyFiles = options.key;
    const humans = await readSide({ paths: options.human, keyFiles }, 'real', problems);
    const simulated = await readSide({ paths: options.simulated, keyFiles }, 'simulated', problems);
    problems.warnOfUnlisted();

    const result = compare(humans, simulated, options);
    if (result.usi === null) {
      const causes = [...new Set(Object.values(result.missing))];
      const telling = causes.filter((it) => !it.startsWith('neither')).join('; ');
      throw new BadInput(`The two sides have nothing that can be compared: ${telling}.`);
    }
    printResult(command, { ...result, ...problems.found }, describeComparison(result));
  });
}

export function addSplitOptions(command: Command, splits: number): Command {
  return command
    .option(
      '--splits <n>',
      'how often the people are split into halves',
      from(1, MOST_SPLITS),
      splits,
    )
    .option('--seed <n>', 'the seed of the draws', from(0, 2 ** 31 - 1), 1);
}

/** Reads one population, and says what it did about users of the other sort. */
export async function readSide(
  request: SourceRequest,
  wanted: 'real' | 'simulated',
  problems: ProblemList,
): Promise<Person[]> {
  const { preferring, readPeople } = await import('../gym/usi/read-people');
  const all = await readPeople(request, problems.add);
  const people = request.filter?.simulated ? all : preferring(all, wanted === 'simulated');
  if (people.length < all.length) {
    warn(`Only the ${wanted} users count here: ${people.length} of ${all.length}.`);
  }
  if (wanted === 'real' && people.some((it) => it.simulated)) {
    warn('The data in the place of people is simulated, so the result says nothing of real ones.');
  }
  return people;
}

function from(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Write a whole number from ${least} to ${most}.`);
  };
}
