import { join, resolve } from 'node:path';
import { BadInput } from '../contract/bad-input';
import { dataFolder, logsFolder } from '../log/data-folder';
import { findLogs } from '../log/find-logs';
import { UnreadableLog, type LogProblem } from '../log/problem';
import { readLog } from '../log/reader';
import { writeExportFolder } from './export-folder';
import { FORMATS } from './formats';
import type { Encoder, Format } from './formats/format';
import type { Cell, Table } from './table';
import { TABLES } from './tables';

export interface ExportRequest {
  /** Log files and folders; none means the data folder. */
  paths: string[];
  out: string;
  format: Format;
  onProblem: (problem: LogProblem) => void;
  /** Stops the export, and leaves the folder's files as they were. */
  signal?: AbortSignal;
}

export interface ExportedTable {
  name: string;
  file: string;
  rows: number;
}

/** Writes every table, in one pass over the logs. */
export async function exportTables(request: ExportRequest): Promise<ExportedTable[]> {
  const { paths, format } = request;
  const out = resolve(request.out);
  const { logs, problems } = await findLogs(paths);
  for (const problem of problems) {
    if (!isEarlierExport(problem.file, out)) request.onProblem(problem);
  }
  if (logs.length === 0) throw noLogs(paths);

  const names = TABLES.map((table) => fileName(table, format));
  return writeExportFolder(out, names, async (open) => {
    const outputs = TABLES.map((table) => {
      const file = open(fileName(table, format));
      return new Output(
        table,
        format.start(table.columns, (data) => file.write(data)),
      );
    });
    let sessions = 0;
    for (const { path } of logs) {
      if (await exportLog(path, outputs, request)) sessions += 1;
    }
    if (sessions === 0) throw noLogs(paths);
    return outputs.map((output) => ({
      name: output.table.name,
      file: join(out, fileName(output.table, format)),
      rows: output.finish(),
    }));
  });
}

/** False if the log has gone since it was found, as when the user erases logs meanwhile. */
async function exportLog(
  path: string,
  outputs: Output[],
  { onProblem, signal }: ExportRequest,
): Promise<boolean> {
  let badLines = 0;
  const log = await readLog(path, (problem) => {
    badLines += 1;
    onProblem(problem);
  }).catch((error: unknown) => {
    if (!(error instanceof UnreadableLog)) throw error;
    onProblem(error.problem);
  });
  if (!log) return false;

  const collectors = outputs.map((it) => it.table.collect(log.header, (cells) => it.add(cells)));
  for await (const steps of log.steps) {
    signal?.throwIfAborted();
    for (const collector of collectors) {
      for (const step of steps) collector.add(step);
    }
  }
  for (const collector of collectors) collector.end?.({ badLines });
  return true;
}

/** Enough to spread the cost of a write, and few enough that the rows die young. */
const BATCH_ROWS = 256;

class Output {
  private batch: Cell[][] = [];
  private rows = 0;

  constructor(
    readonly table: Table,
    private readonly encoder: Encoder,
  ) {}

  add(cells: Cell[]): void {
    this.rows += 1;
    if (this.batch.push(cells) >= BATCH_ROWS) this.flush();
  }

  /** Gives the number of rows. */
  finish(): number {
    this.flush();
    this.encoder.finish?.();
    return this.rows;
  }

  private flush(): void {
    this.encoder.add(this.batch);
    this.batch = [];
  }
}

function fileName(table: Table, format: Format): string {
  return `${table.name}.${format.name}`;
}

/** The output folder may lie among the logs, and its JSON Lines are no cause for a warning. */
function isEarlierExport(file: string, out: string): boolean {
  return TABLES.some((table) =>
    FORMATS.some((it) => resolve(file) === join(out, fileName(table, it))),
  );
}

function noLogs(paths: string[]): BadInput {
  const places = paths.length > 0 ? paths.join(', ') : logsFolder(dataFolder());
  return new BadInput(`There is no readable log in ${places}.`);
}
