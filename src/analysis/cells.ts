/** ISO 8601 in UTC. Null where a broken clock gave a year that has no four digits. */
export function isoTime(atMs: number): string | null {
  return isCalendarTime(atMs) ? new Date(atMs).toISOString() : null;
}

export function isCalendarTime(atMs: number): boolean {
  return atMs >= YEAR_0_MS && atMs < YEAR_10000_MS;
}

/** A need's hash may look like a number, such as 12e345678901, so it always gets a prefix. */
export function interventionId(need: string): string {
  return `i-${need}`;
}

/** The id as it is, or with a prefix if R, pandas or Excel would not keep it as text. */
export function textId(id: string): string {
  return NOT_TEXT.some((pattern) => pattern.test(id)) ? `id-${id}` : id;
}

/**
 * A person's words, with `'` before them if a spreadsheet would run them, or if it, R or pandas
 * would take them for a number, a date or a missing value. Dropping one `'` gives them back.
 */
export function guardedText(text: string): string {
  const core = text.trim();
  const isAtRisk = RISKY_START.test(text) || FIGURE.test(core) || textId(core) !== core;
  return isAtRisk ? `'${text}` : text;
}

/** Spreadsheets for East Asia take the wide forms too. */
const RISKY_START = /^(['\t\r]|\s*[=+\-@#＝＋－＠])/;
const YEAR_0_MS = Date.parse('0000-01-01T00:00:00Z');
const YEAR_10000_MS = Date.parse('+010000-01-01T00:00:00Z');

const MONTH =
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t(ember)?)?|oct(ober)?|nov(ember)?|dec(ember)?)';

/** Digits with signs, as in 1/2, 5 %, $3 and 9:30 am; 3 May; and pandas' words for missing. */
const FIGURE = new RegExp(
  `^([\\d\\s.,:/%()+\\-\\p{Sc}]+(e[+-]?\\d+|[ap]m?)?|[\\d. ]{0,4}${MONTH}[\\d., ]*|n/a|<NA>)$`,
  'iu',
);

const NOT_TEXT = [
  // A formula.
  /^-/,
  // A number or a date in digits. R also takes 1d2 and 1l2 as exponents, and 1i as complex.
  /^[\d.][\d.-]*([defls]-?\d*)?i?$/i,
  /^0x[\da-f.]+(p-?\d+)?$/i,
  // A date with a month's name.
  new RegExp(`^(\\d+[.-]?${MONTH}[\\d.-]*|${MONTH}[.-]?\\d[\\d.-]*)$`, 'i'),
  // A truth value, a missing value or an infinity.
  /^(true|false|nan|null|inf|infinity)$/i,
  /^(T|F|NA|None)$/,
];
