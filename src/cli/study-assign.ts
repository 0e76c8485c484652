import type { Command } from 'commander';
import { stringify } from 'csv-stringify/sync';
import { parseTable, type Row } from '../analysis/read-table';
import { BadInput } from '../contract/bad-input';
import { PRIVATE_FILE } from '../log/data-folder';
import { balancedAt } from '../study/assignment';
import { loadStudy } from '../study/file/load';
import { readBytes } from '../study/file/text';
import { MOST_PARTICIPANTS } from '../study/join-code';
import { enrolmentsFor, participantOf } from '../study/participants';
import { printResult, warn } from './print';
import { writeNew } from './study-files';

export interface AssignOptions {
  participants: string;
  column?: string;
  stratify?: string;
  out?: string;
}

interface Person {
  name?: string;
  stratum?: string;
}

const NAMING_COLUMNS = ['name', 'email', 'id', 'participant'];
const MOST_LIST_BYTES = 5 * 1024 ** 2;

export async function assign(
  file: string,
  options: AssignOptions,
  command: Command,
): Promise<void> {
  const { study } = await loadStudy(file);
  const people = await peopleOf(options);
  const enrolments = enrolmentsFor(
    study,
    people.map((it) => plain(it.stratum ?? '')),
  );
  if (Math.max(...enrolments) > MOST_PARTICIPANTS) {
    throw new BadInput(
      `These strata need more than ${MOST_PARTICIPANTS} places. Use fewer strata.`,
    );
  }
  const list = enrolments.map((enrolment, at) => ({
    ...participantOf(study, enrolment),
    ...people[at],
  }));
  warnOfImbalance(people, balancedAt(study).conditions);
  const records = list.map((it) => ({
    ...it,
    conditions: it.conditions.join(' '),
    tasks: it.tasks.join(' '),
  }));
  if (options.out !== undefined) {
    await writeNew(
      options.out,
      stringify(records, { header: true, bom: true, escape_formulas: true }),
      PRIVATE_FILE,
    );
  }
  printResult(
    command,
    list,
    aligned([Object.keys(records[0] ?? {}), ...records.map((it) => Object.values(it))]),
  );
}

function warnOfImbalance(people: Person[], runLength: number): void {
  const strata = new Map<string, { name?: string; size: number }>();
  for (const { stratum } of people) {
    const own = strata.get(plain(stratum ?? '')) ?? { name: stratum, size: 0 };
    strata.set(plain(stratum ?? ''), { ...own, size: own.size + 1 });
  }
  for (const { name, size } of strata.values()) {
    if (size % runLength === 0) continue;
    const next = Math.ceil(size / runLength) * runLength;
    const where = name === undefined ? '' : ` of a stratum, and "${name}" has ${size}`;
    warn(
      `This design is balanced at every ${runLength} participants${where}: the next such number is ${next}.`,
    );
  }
}

export function participantCount(written: string): number {
  const count = /^\s*\d+\s*$/.test(written) ? Number(written) : NaN;
  if (count >= 1 && count <= MOST_PARTICIPANTS) return count;
  throw new BadInput(
    `--participants must be a whole number from 1 to ${MOST_PARTICIPANTS}, not ${JSON.stringify(written)}.`,
  );
}

async function peopleOf({ participants, column, stratify }: AssignOptions): Promise<Person[]> {
  if (/^[-+\d\s.,]*$/.test(participants)) {
    if (column ?? stratify)
      throw new BadInput('--column and --stratify need a list: give --participants a CSV file.');
    return Array.from({ length: participantCount(participants) }, () => ({}));
  }
  const bytes = await readBytes(participants, MOST_LIST_BYTES).catch((error: unknown) => {
    throw new BadInput(
      `--participants takes a number or a CSV file. ${(error as BadInput).message}`,
    );
  });
  const { rows, naming } = namedRows(
    bytes,
    participants,
    column,
    stratify === undefined ? [] : [stratify],
  );
  if (rows.length > MOST_PARTICIPANTS)
    throw new BadInput(`${participants} has more than ${MOST_PARTICIPANTS} rows.`);
  const lines = new Map<string, number>();
  return rows.map((row) => {
    const name = textOf(row, naming);
    const earlier = lines.get(plain(name));
    if (earlier)
      row.refuse(naming, `So is line ${earlier}. Remove one, or choose another --column.`);
    lines.set(plain(name), row.line);
    return stratify === undefined ? { name } : { name, stratum: textOf(row, stratify) };
  });
}

function namedRows(
  bytes: Uint8Array,
  source: string,
  column: string | undefined,
  others: string[],
): { rows: Row[]; naming: string } {
  const failures: BadInput[] = [];
  for (const naming of column === undefined ? NAMING_COLUMNS : [column]) {
    try {
      return { rows: parseTable(bytes, source, [naming, ...others]), naming };
    } catch (error) {
      if (!(error instanceof BadInput) || !error.message.includes('has no column')) throw error;
      failures.push(error);
    }
  }
  throw new BadInput(`${failures[0]?.message ?? ''} --column names another column for the people.`);
}

function textOf(row: Row, column: string): string {
  return (row.text(column) ?? row.missing(column)).normalize('NFC').replace(/[\s\p{Cc}]+/gu, ' ');
}

/** The same for one value as different people type it. */
function plain(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\.$/, '');
}

function aligned(rows: readonly string[][]): string {
  const widths = (rows[0] ?? []).map((_, at) =>
    Math.max(...rows.map((row) => row[at]?.length ?? 0)),
  );
  return rows
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
