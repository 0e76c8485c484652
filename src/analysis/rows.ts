import type { LogProblem } from '../log/problem';
import { openSession, type Sources } from './sources';
import type { Emit, Table } from './table';
import { TABLES, type Row, type TableName } from './tables';

export interface Reading {
  /** Hears of each bad line. */
  onProblem: (problem: LogProblem) => void;
  /** Hears of each piece that was read. Together they come to the sessions' `bytes`. */
  onBytes?: (count: number) => void;
  signal?: AbortSignal;
}

export type RowHandlers = { [Name in TableName]?: (row: Row<Name>) => void };

/** Gives each handler the rows of its table, in one pass and session by session. */
export async function streamRows(
  sources: Pick<Sources, 'sessions' | 'journals'>,
  handlers: RowHandlers,
  reading: Reading,
): Promise<void> {
  const outlets = TABLES.flatMap((table): Outlet[] => {
    const handle = handlers[table.name as TableName] as ((row: object) => void) | undefined;
    if (!handle) return [];
    const emit: Emit = (cells) =>
      handle(Object.fromEntries(table.columns.map(({ name }, at) => [name, cells[at]])));
    return [{ table, emit }];
  });
  await streamCells(sources, outlets, reading);
}

export interface Outlet {
  table: Table;
  emit: Emit;
}

/** The same without an object for each row, which an export of millions cannot afford. */
export async function streamCells(
  { sessions, journals }: Pick<Sources, 'sessions' | 'journals'>,
  outlets: Outlet[],
  { onProblem, onBytes, signal }: Reading,
): Promise<void> {
  for (const journal of journals) {
    for (const { table, emit } of outlets) if ('read' in table) table.read(journal, emit);
  }
  if (!outlets.some(({ table }) => 'collect' in table)) return;
  for (const session of sessions) {
    const log = await openSession(session, onProblem, onBytes);
    if (!log) continue;
    const collectors = outlets.flatMap(({ table, emit }) =>
      'collect' in table ? [table.collect(log.header, emit)] : [],
    );
    for await (const steps of log.steps) {
      signal?.throwIfAborted();
      for (const collector of collectors) {
        for (const step of steps) collector.add(step);
      }
    }
    for (const collector of collectors) collector.end?.({ badLines: log.countBadLines() });
  }
}
