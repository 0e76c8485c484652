import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { isCalendarTime, textId } from '../cells';
import type { Cell, Column, ColumnType } from '../table';
import type { StartEncoder } from './format';

type SchemaElement = ParquetWriter['schema'][number];

const GROUP_ROWS = 32_768;

const STRING = { type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const;
const TYPES: Record<ColumnType, Omit<SchemaElement, 'name'>> = {
  text: STRING,
  'free-text': STRING,
  id: STRING,
  integer: { type: 'INT64' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  time: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MILLIS',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MILLIS' },
  },
};

export const startParquet: StartEncoder = (columns, write) => {
  const writer = new ByteWriter();
  const schema: SchemaElement[] = [
    { name: 'root', num_children: columns.length },
    ...columns.map(({ name, type }) => ({
      name,
      repetition_type: 'OPTIONAL' as const,
      ...TYPES[type],
    })),
  ];
  const file = new ParquetWriter({ writer, schema });
  let rows: Cell[][] = [];
  const drain = (): void => {
    write(writer.getBytes());
    writer.index = 0;
  };
  const flush = (): void => {
    const columnData = columns.map((column, at) => ({
      name: column.name,
      data: rows.map((row) => valueOf(column, row[at] ?? null)),
    }));
    void file.write({ columnData, rowGroupSize: GROUP_ROWS });
    rows = [];
    drain();
  };
  return {
    add(cells) {
      if (rows.push(cells) >= GROUP_ROWS) flush();
    },
    finish() {
      flush();
      void file.finish();
      drain();
    },
  };
};

function valueOf({ type }: Column, cell: Cell): Cell | bigint {
  if (typeof cell === 'string') return type === 'id' ? textId(cell) : cell;
  if (typeof cell !== 'number' || type === 'number') return cell;
  return type === 'time' && !isCalendarTime(cell) ? null : BigInt(cell);
}
