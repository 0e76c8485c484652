import { describe, expect, test } from 'vitest';
import { parseTable, readTable } from '../../../src/analysis/read-table';
import { BadInput } from '../../../src/contract/bad-input';

const PLAIN = 'who,time_ms,score,done\nZoë,1500,0.25,1\nNA,20,,0\n';
const VALUES = [
  ['Zoë', 1500, 0.25, true],
  ['NA', 20, null, false],
];

function read(content) {
  const rows = parseTable(Buffer.from(content), 't.csv', ['who', 'time_ms', 'score', 'done']);
  return rows.map((row) => [
    row.text('who'),
    row.count('time_ms'),
    row.number('score'),
    row.flag('done'),
  ]);
}

const numbers = (...cells) =>
  parseTable(Buffer.from(['x;y', ...cells].join('\n')), 't.csv', ['x']).map((row) =>
    row.number('x'),
  );

describe('the same table', () => {
  test.each([
    ['as it is', PLAIN],
    ['with semicolons and decimal commas', PLAIN.replaceAll(',', ';').replace('.', ',')],
    ['with tabs', PLAIN.replaceAll(',', '\t')],
    ['with a BOM and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
    ['in big-endian UTF-16 with no mark', Buffer.from(PLAIN, 'utf16le').swap16()],
    ['in Windows-1252', Buffer.from(PLAIN, 'latin1')],
    ['under a title', `Study 2; the "pilot\n\n${PLAIN}`],
    ['with blank rows', PLAIN.replaceAll('\n', '\n,,,\n\n')],
    ['with its header repeated', PLAIN.replace('NA', 'who,time_ms,score,done\nNA')],
    ['with another header style', PLAIN.replace('who,time_ms', ' WHO , Time Ms')],
    ['with words for values', PLAIN.replace(',1\n', ',TRUE\n').replace(',,0', ',NA,no')],
    ['with a thousands separator', PLAIN.replace('1500', '"1,500"')],
  ])('reads alike %s', (_, content) => {
    expect(read(content)).toEqual(VALUES);
  });
});

test('the rest of a column settles what a comma means', () => {
  expect(numbers('1,234', '0,5')).toEqual([1.234, 0.5]);
  expect(numbers('1,234', '0.5')).toEqual([1234, 0.5]);
  expect(numbers('1.234', '0,5')).toEqual([1234, 0.5]);
  expect(numbers('1.234,5', '1,234.5', '1 234 567', '-2e3')).toEqual([
    1234.5, 1234.5, 1234567, -2000,
  ]);
  expect(() => numbers('1,234')).toThrow('write 1.234 or 1234');
});

test.each([
  ['', 't.csv is empty'],
  ['who,time_ms,score,done\n', 'no rows'],
  ['who;time_ms;score\na;1;2', 'no column "done". Line 1 has: who, time_ms, score'],
  [PLAIN.replace('score', 'scores'), 'no column "score". Did you mean "scores"?'],
  [`${PLAIN}b`, 'line 4: 1 value, but'],
  [PLAIN.replace('done', 'done,Done'), 'two columns are "done"'],
  [`Title\n${PLAIN}\nb,1,0x1f,1`, 'line 6: score is "0x1f". Write a number'],
  [`${PLAIN}"b\nc",1,1,1\nd,1,1,maybe`, 'line 6: done is "maybe"'],
  [`${PLAIN}b,-1,1,1`, 'line 4: time_ms is "-1". Write a whole number'],
  [`${PLAIN}b,1,0,5,1`, 'line 4: 5 values, but the header has 4'],
  [`${PLAIN}b,1`, 'line 4: 2 values, but the header has 4'],
  [`${PLAIN}"b,1,1,1\nc,1,1,1`, 'line 4: a quote is not closed'],
  ['PK\u0003\u0004\0\0 a workbook, which is a zip file', 'Save it as CSV'],
])('a faulty table is refused with its cause: %#', (content, message) => {
  expect(() => read(content)).toThrow(BadInput);
  expect(() => read(content)).toThrow(message);
});

test('a missing file and a folder are named as such', async () => {
  await expect(readTable('no-such.csv', ['x'])).rejects.toThrow('no-such.csv does not exist');
  await expect(readTable('.', ['x'])).rejects.toThrow('is a folder');
});
