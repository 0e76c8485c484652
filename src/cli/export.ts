import type { Command } from 'commander';
import { exportTables } from '../analysis/export';
import { formatNamed, FORMATS } from '../analysis/formats';
import { BadInput } from '../contract/bad-input';
import { describeProblem, type LogProblem } from '../log/problem';
import { printResult, warn } from './print';

/** A log that is damaged throughout must fill neither the terminal nor the memory. */
const LISTED_PROBLEMS = 1000;

/** What shells report for a command that Ctrl+C ended. */
const INTERRUPTED_STATUS = 130;

interface Options {
  out: string;
  format: string;
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write tables for R, pandas or a spreadsheet')
    .argument('[logs...]', "log files and folders (default: the data folder's logs)")
    .requiredOption('--out <dir>', 'the folder for the tables')
    .option('--format <name>', FORMATS.map((it) => it.name).join(' or '), 'csv')
    .action(async (paths: string[], options: Options, command: Command) => {
      const interruption = new AbortController();
      process.once('SIGINT', () => interruption.abort());
      try {
        await runExport(paths, options, command, interruption.signal);
      } catch (error) {
        if (!interruption.signal.aborted) throw error;
        warn('The export was stopped, and wrote nothing.');
        process.exitCode = INTERRUPTED_STATUS;
      }
    });
}

async function runExport(
  paths: string[],
  { out, format }: Options,
  command: Command,
  signal: AbortSignal,
): Promise<void> {
  // An unset shell variable must not come to mean the current folder.
  if (out.trim() === '') throw new BadInput('--out needs the name of a folder.');
  const problems: LogProblem[] = [];
  let problemCount = 0;
  const onProblem = (problem: LogProblem): void => {
    problemCount += 1;
    if (problemCount > LISTED_PROBLEMS) return;
    problems.push(problem);
    warn(describeProblem(problem));
  };

  const tables = await exportTables({ paths, out, format: formatNamed(format), onProblem, signal });
  if (problemCount > problems.length) warn(`${problemCount - problems.length} more problems.`);
  printResult(
    command,
    {
      rows: Object.fromEntries(tables.map(({ name, rows }) => [name, rows])),
      files: tables.map(({ file }) => file),
      problemCount,
      problems,
    },
    tables.map(({ file, rows }) => `${file}: ${rows} ${rows === 1 ? 'row' : 'rows'}`).join('\n'),
  );
}
