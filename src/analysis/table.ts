import type { LogHeader, LogStep } from '../contract/log-record';
import { isoTime, textId } from './cells';

/** Null is missing. */
export type Cell = string | number | boolean | null;

/** What a column's `read` gives for each type. A time is in milliseconds since 1970. */
interface Readings {
  text: string;
  id: string;
  integer: number;
  number: number;
  boolean: boolean;
  time: number;
}

export interface Column {
  name: string;
  type: keyof Readings;
  source: 'observed' | 'inferred';
  meaning: string;
}

/** Turns one session's steps into rows. */
export interface Collector {
  add(step: LogStep): void;
  end?(reading: { badLines: number }): void;
}

export interface Table {
  name: string;
  meaning: string;
  columns: Column[];
  collect(header: LogHeader, emit: (cells: Cell[]) => void): Collector;
}

export interface ColumnOf<Row> extends Column {
  cell: (row: Row) => Cell;
}

type Declare<Row> = <Type extends keyof Readings>(
  name: string,
  type: Type,
  meaning: string,
  read: (row: Row) => Readings[Type] | null | undefined,
) => ColumnOf<Row>;

/** The two ways to declare a column. `inferred` puts `inferred_` before the name. */
export function columnsOf<Row>(): Record<Column['source'], Declare<Row>> {
  const declare =
    (source: Column['source'], prefix: string): Declare<Row> =>
    (name, type, meaning, read) => ({
      name: prefix + name,
      type,
      source,
      meaning,
      cell: (row) => toCell(type, read(row) ?? null),
    });
  return { observed: declare('observed', ''), inferred: declare('inferred', 'inferred_') };
}

/** Adds the columns that every table has: whose session it is, and whether it was simulated. */
export function defineTable<Row>(definition: {
  name: string;
  meaning: string;
  columns: ColumnOf<Row>[];
  collect: (emit: (row: Row) => void, header: LogHeader) => Collector;
}): Table {
  const { name, meaning, columns } = definition;
  return {
    name,
    meaning,
    columns: [...FIRST_COLUMNS, ...columns, SIMULATED],
    collect(header, emit) {
      const first = FIRST_COLUMNS.map((column) => column.cell(header));
      const last = SIMULATED.cell(header);
      return definition.collect(
        (row) => emit([...first, ...columns.map((column) => column.cell(row)), last]),
        header,
      );
    },
  };
}

function toCell(type: Column['type'], value: Cell): Cell {
  if (type === 'time' && typeof value === 'number') return isoTime(value);
  if (type === 'id' && typeof value === 'string') return textId(value);
  return value;
}

const { observed } = columnsOf<LogHeader>();

const FIRST_COLUMNS = [
  observed('participant', 'id', 'The person: one id for each data folder.', (it) => it.participant),
  observed('session', 'id', 'The session: one editor window.', (it) => it.session),
  observed('condition', 'id', "The study's condition; empty outside one.", (it) => it.condition),
];

const SIMULATED = observed(
  'simulated',
  'boolean',
  'Whether a simulated user made the log.',
  (it) => it.simulated,
);
