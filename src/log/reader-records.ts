import * as z from 'zod';
// As `z.core.toDotPath`, it would bring all of zod's locales into the bundle.
import { toDotPath } from 'zod/v4/core';
import { EVENT_SCHEMAS } from '../contract/events';
import { LOG_VERSION, LogHeader, LogStep } from '../contract/log-record';
import { LogGap } from './gap';
import { MAX_LINE_CHARS } from './reader-lines';

/** What one line of a log turned out to be. */
export type Line =
  | { is: 'step'; step: LogStep }
  | { is: 'header'; header: LogHeader }
  | { is: 'blank' }
  | { is: 'bad'; cause: string };

/** Enough to recognise a value, too little to flood a terminal. */
const QUOTE_CHARS = 60;

const EVENT_OF_TYPE = new Map<unknown, z.ZodType>(
  EVENT_SCHEMAS.map((schema) => [schema.shape.type.value, schema]),
);

// Compiled on first use: an engine that only writes never pays for it.
const compiled = new Map<z.ZodType, z.ZodType>();

/** The whole union compiles to a function that V8 finds too long to optimise. */
function schemaFor(value: unknown): z.ZodType<LogStep> {
  const { type, actions } = (value ?? {}) as { type?: unknown; actions?: unknown };
  const schema = (actions === undefined && EVENT_OF_TYPE.get(type)) || LogStep;
  let fast = compiled.get(schema);
  if (!fast) compiled.set(schema, (fast = z.compile(schema)));
  return fast as z.ZodType<LogStep>;
}

export function parseLine(text: string): Line {
  if (text.length > MAX_LINE_CHARS)
    return bad(`the line is over ${MAX_LINE_CHARS} characters long`);
  // This drops a BOM too.
  const json = text.trim();
  if (json === '') return { is: 'blank' };
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    const isTorn = json.startsWith('{') || json.startsWith('\0');
    return bad(isTorn ? 'the line is torn: it is not complete JSON' : 'the line is not JSON');
  }
  const step = schemaFor(value).safeParse(value);
  return step.success ? { is: 'step', step: step.data } : parseOther(value, step.error);
}

function parseOther(value: unknown, stepError: z.ZodError): Line {
  if (typeof value !== 'object' || value === null || !('type' in value)) {
    return bad('the line is not an event: it has no "type"');
  }
  if ('format' in value && value.format === LogHeader.shape.format.value) return parseHeader(value);
  const gap = LogGap.safeParse(value);
  if (gap.success) {
    return bad(`${gap.data.lost} events were lost here, while the disk could not be written`);
  }
  const type = typeof value.type === 'string' ? quote(value.type) : 'this';
  return stepError.issues[0]?.path[0] === 'type'
    ? bad(`${type} is not a known type of event`)
    : bad(`the ${type} event is invalid: ${firstIssue(stepError)}`);
}

function parseHeader(value: object): Line {
  // The version comes first, because a newer header may have other fields.
  if ('version' in value && typeof value.version === 'number' && value.version > LOG_VERSION) {
    return bad(
      `the log has format version ${value.version}, and this Lull reads up to version ` +
        `${LOG_VERSION}. Update Lull to read it`,
    );
  }
  const header = LogHeader.safeParse(value);
  return header.success
    ? { is: 'header', header: header.data }
    : bad(`the header is invalid: ${firstIssue(header.error)}`);
}

function firstIssue({ issues: [issue] }: z.ZodError): string {
  return issue ? `${quote(toDotPath(issue.path))}: ${issue.message}` : '';
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, QUOTE_CHARS));
}

function bad(cause: string): Line {
  return { is: 'bad', cause };
}
