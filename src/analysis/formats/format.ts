import type { Cell, Column } from '../table';

/** A way to write a table as one file. Its name is also the file's extension. */
export interface Format {
  name: string;
  start(columns: Column[], write: (data: string | Uint8Array) => void): Encoder;
}

export interface Encoder {
  /** Each row has its cells in the order of the columns. */
  add(rows: Cell[][]): void;
  finish?(): void;
}
