import { BadInput } from '../contract/bad-input';

/** One row of a user's table. Each reader gives null for a missing value, or throws `BadInput`. */
export class Row {
  constructor(
    private readonly layout: Layout,
    /** Its line in the file, from 1. */
    readonly line: number,
    private readonly cells: readonly string[],
  ) {}

  /** Whether the table has this column. */
  has(column: string): boolean {
    return indexOf(this.layout, column) >= 0;
  }

  /** What the value looks like. 0 and 1 are numbers. */
  kind(column: string): 'missing' | 'number' | 'flag' | 'text' {
    const cell = this.cell(column);
    if (MISSING.test(cell)) return 'missing';
    const signed = cell.replace('−', '-');
    if (PLAIN.test(signed.replace(',', '.')) || GROUPED.test(signed)) return 'number';
    return YES.test(cell) || NO.test(cell) ? 'flag' : 'text';
  }

  /** The text as it was written. Only an empty cell is missing: "NA" may be someone's initials. */
  text(column: string): string | null {
    return this.cell(column) || null;
  }

  number(column: string): number | null {
    const cell = this.cell(column);
    if (MISSING.test(cell)) return null;
    const value = Number(this.withPoint(cell.replace('−', '-'), column));
    return Number.isFinite(value) ? value : this.refuse(column, 'Write a number, such as 12.5.');
  }

  /** A whole number from 0. */
  count(column: string): number | null {
    const cell = this.cell(column);
    // A whole number has no decimals, so 1,234 is not in doubt here.
    const grouped = /^[1-9]\d{0,2}(,\d{3})+$/.test(cell) && !this.hasDecimal(column, ',');
    const value = grouped ? Number(cell.replaceAll(',', '')) : this.number(column);
    if (value === null || (Number.isSafeInteger(value) && value >= 0)) return value;
    return this.refuse(column, 'Write a whole number from 0, with no thousands separator.');
  }

  flag(column: string): boolean | null {
    const cell = this.cell(column);
    if (MISSING.test(cell)) return null;
    if (YES.test(cell)) return true;
    if (NO.test(cell)) return false;
    return this.refuse(column, 'Write 1 or 0, true or false, or yes or no.');
  }

  /** One of these lower-case words, in any letter case. */
  choice<const Word extends string>(column: string, words: readonly Word[]): Word | null {
    const cell = this.cell(column).toLowerCase();
    const word = words.find((it) => it === cell);
    if (word !== undefined || MISSING.test(cell)) return word ?? null;
    return this.refuse(column, `Write one of: ${words.join(', ')}.`);
  }

  /** For a value that must be there: `row.number('x') ?? row.missing('x')`. */
  missing(column: string): never {
    return this.refuse(column, 'Fill it in, or remove the row.');
  }

  /** Stops with the line, the value and the fix. */
  refuse(column: string, fix: string): never {
    const cell = this.cell(column);
    const value = cell === '' ? 'empty' : JSON.stringify(cell.slice(0, 60));
    throw new BadInput(`${this.layout.source}, line ${this.line}: ${column} is ${value}. ${fix}`);
  }

  private cell(column: string): string {
    return this.cells[indexOf(this.layout, column)] ?? '';
  }

  /** The number as JavaScript writes it, or `NaN`. */
  private withPoint(cell: string, column: string): string {
    if (/^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(cell) && this.hasDecimal(column, ',')) {
      if (!this.hasDecimal(column, '.')) return cell.replace('.', '');
    }
    if (PLAIN.test(cell)) return cell;
    if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell) && !this.hasDecimal(column, ',')) {
      if (this.hasDecimal(column, '.')) return cell.replace(',', '');
      const [decimal, whole] = [cell.replace(',', '.'), cell.replace(',', '')];
      this.refuse(column, `That can be read in two ways: write ${decimal} or ${whole}.`);
    }
    if (PLAIN.test(cell.replace(',', '.'))) return cell.replace(',', '.');
    const { mark, decimals = '' } = GROUPED.exec(cell)?.groups ?? {};
    if (mark === undefined || decimals.startsWith(mark)) return 'NaN';
    return cell.replaceAll(mark, '').replace(',', '.');
  }

  /** Whether some value of the column can only be read with this as its decimal mark. */
  private hasDecimal(column: string, mark: ',' | '.'): boolean {
    const key = mark + column;
    const known = (this.layout.decimals ??= new Map<string, boolean>());
    let found = known.get(key);
    if (found === undefined) {
      const at = indexOf(this.layout, column);
      found = this.layout.records.some(({ cells }) => DECIMAL.exec(cells[at] ?? '')?.[1] === mark);
      known.set(key, found);
    }
    return found;
  }
}

/** What the rows of one table share. */
export interface Layout {
  source: string;
  /** The `columnKey` of each column. */
  keys: string[];
  records: { line: number; cells: string[] }[];
  indexes?: Map<string, number>;
  decimals?: Map<string, boolean>;
}

/** The same for "time_ms", "Time ms" and "timeMs". */
export function columnKey(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_.-]/g, '');
}

const MISSING = /^(|-|\.|na|n\/a|#n\/a|nan|null|none|\\n)$/i;
// Spreadsheets save truth values in the language of their menus.
const YES = /^(1([.,]0+)?|true|t|yes|y|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
const NO = /^(0([.,]0+)?|false|f|no|n|falsch|faux|falso|onwaar)$/i;
const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}(?<mark>[,.'’\s])\d{3}(\k<mark>\d{3})*(?<decimals>[.,]\d+)?$/;
const DECIMAL = /^(?![+-]?[1-9]\d{0,2}[.,]\d{3}$)[+-]?\d*([.,])\d+$/;

function indexOf(layout: Layout, column: string): number {
  const indexes = (layout.indexes ??= new Map<string, number>());
  const at = indexes.get(column) ?? layout.keys.indexOf(columnKey(column));
  indexes.set(column, at);
  return at;
}
