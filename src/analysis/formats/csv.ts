import { stringify, type Options } from 'csv-stringify/sync';
import type { Format } from './format';

export const csv: Format = {
  name: 'csv',
  start(columns, write) {
    write(stringify([columns.map((column) => column.name)]));
    return { add: (rows) => write(stringify(rows, OPTIONS)) };
  },
};

const FORMULA_START = /^[=+\-@\t\r]/;

const OPTIONS: Options = {
  cast: {
    // The one spelling that R, pandas and Excel all read as a boolean.
    boolean: (value) => (value ? 'TRUE' : 'FALSE'),
    // Only text is guarded: a negative number must stay a number.
    string: (value) => (FORMULA_START.test(value) ? `'${value}` : value),
  },
  quoted_match: '\r',
};
