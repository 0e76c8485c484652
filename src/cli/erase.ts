import { Argument, type Command } from 'commander';
import { dataFolder } from '../log/data-folder';
import { studyFolders } from '../study/enrolments';
import { countPart, erasePart, type PartName, PARTS } from './erase-parts';
import { printResult, warn } from './print';

const ALL = Object.keys(PARTS) as PartName[];

export function addEraseCommand(program: Command): void {
  program
    .command('erase')
    .description('list what Lull keeps in its data folder, and with --yes erase it')
    .addArgument(new Argument('[parts...]', 'what to erase; by default, all').choices(ALL))
    .option('--yes', 'erase it, which cannot be undone')
    .action(erase);
}

async function erase(named: PartName[], options: { yes?: true }, command: Command): Promise<void> {
  const folder = dataFolder();
  const erased = options.yes ?? false;
  const parts = [];
  const left: string[] = [];
  for (const part of ALL.filter((it) => named.length === 0 || named.includes(it))) {
    parts.push({ part, items: await countPart(folder, part) });
    if (erased) left.push(...(await erasePart(folder, part)));
  }
  const studies = named.length === 0 ? studyFolders(folder) : [];
  const done = left.length > 0 ? 'Not all of it is erased.' : 'It is erased.';
  const lines = [
    `In ${folder}:`,
    ...parts.map(
      ({ part, items }) => `${String(items).padStart(6)}  ${part.padEnd(9)}  ${PARTS[part].holds}`,
    ),
    ...studies.map((it) => `${it} stays. Withdraw from that study in the editor to erase it.`),
    erased ? done : 'Nothing was erased. Add --yes to erase it for good.',
  ];
  printResult(command, { folder, erased, parts, left, studies }, lines.join('\n'));
  for (const cause of left) warn(cause);
  if (left.length > 0) process.exitCode = 1;
}
