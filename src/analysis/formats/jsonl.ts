import type { Cell } from '../table';
import type { Format } from './format';

export const jsonl: Format = {
  name: 'jsonl',
  start(columns, write) {
    const toLine = (cells: Cell[]): string =>
      `${JSON.stringify(Object.fromEntries(columns.map(({ name }, at) => [name, cells[at]])))}\n`;
    return { add: (rows) => write(rows.map(toLine).join('')) };
  },
};
