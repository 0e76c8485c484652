import * as z from 'zod';
import type { RunResult } from '../../tools/run';
import { redact } from '../../tools/secrets';

/** What is kept of one run of the tests. */
export const TestRun = z.object({
  end: z.enum(['passed', 'failed', 'timed-out', 'flooded']),
  exitCode: z.int().nullable(),
  /** The names of the tests that failed, where the runner's format is known. */
  failed: z.array(z.string()),
  /** The sorts of error that it printed. */
  errors: z.array(z.string()),
  tail: z.string(),
  durationMs: z.number(),
});
export type TestRun = z.infer<typeof TestRun>;

/** These keep a checkpoint small. */
const TAIL_CHARS = 1500;
const MAX_LINE_CHARS = 400;

/** What fits on a card without pushing its buttons out of view. */
const EXCERPT_LINES = 8;

/** Rulers, TAP's bookkeeping and stack frames outside the project. */
const NOISE =
  /^[\s=_⎯.-]*$|^\s*(?:duration_ms|type|failureType|stack):|\bnode:|node_modules|site-packages/;

const FAILED_TEST = [
  /^(?:FAILED|ERROR) ([^\s(].*?)(?: - .*)?$/, // pytest
  /^(?:FAIL|ERROR): (\w+ \(.+\))/, // unittest
  /^\s*not ok \d+ (?:- )?(?!.*# (?:TODO|SKIP))(.+)$/, // TAP, as from node --test
  /^\s*✖ (.+) \([\d.]+m?s\)$/, // node --test
  /^\s*FAIL\s+(.+ > .+|\S+(?= \[ ))/, // Vitest
  /^\s*● (?!Console$)(.+)$/, // Jest
  /^\s*--- FAIL: (\S+)/, // Go
  /^test (.+) \.\.\. FAILED$/, // Cargo
];

const ERROR = [
  // What half of a change gives. The name that is missing tells one such error from another.
  /\b(?:Reference|Name|Import|ModuleNotFound|Attribute|Type|Syntax)Error: [^/\\]{0,60}/,
  /\b[A-Z]\w*(?:Error|Exception)\b(?=:| \[)|\bCannot find (?:module|package)/,
  /\berror(?: TS\d+|\[E\d+\])|\[build failed\]/,
];

export function readRun({ end, exitCode, output, durationMs }: RunResult): TestRun {
  const isFailure = end === 'exited' && exitCode !== 0;
  const lines = isFailure ? output.split(/\r?\n/).map((it) => it.slice(0, MAX_LINE_CHARS)) : [];
  const matches = (patterns: RegExp[], group: number): string[] =>
    lines.flatMap((line) => patterns.map((it) => it.exec(line)?.[group]).find(Boolean) ?? []);
  const distinct = (texts: string[]): string[] => [...new Set(texts)].map(redact);
  return {
    end: end !== 'exited' ? end : isFailure ? 'failed' : 'passed',
    exitCode,
    failed: distinct(matches(FAILED_TEST, 1)),
    errors: distinct(matches(ERROR, 0).map((it) => it.replace(/0x[\da-f]+|\d+/g, '0'))),
    // Credentials go before the last cut, as half of one is no longer known.
    tail: isFailure ? redact(output.slice(-8 * TAIL_CHARS)).slice(-TAIL_CHARS) : '',
    durationMs,
  };
}

/** The lines that say most about a failure: from the first sign of it, or else the last ones. */
export function excerptOf({ tail }: TestRun): string {
  // A full tail begins in the middle of a line.
  const whole = tail.split(/\r?\n/).slice(tail.length < TAIL_CHARS ? 0 : 1);
  const lines = whole.filter((it) => !NOISE.test(it));
  const first = lines.findIndex((line) => [...FAILED_TEST, ...ERROR].some((it) => it.test(line)));
  const start = Math.min(first < 0 ? Infinity : first, Math.max(0, lines.length - EXCERPT_LINES));
  return lines.slice(start, start + EXCERPT_LINES).join('\n') || tail.slice(-MAX_LINE_CHARS);
}

/** The first line that names an error, or else the last line. */
export function causeOf({ tail }: TestRun): string | undefined {
  const lines = tail.trim().split(/\r?\n/);
  return (lines.find((line) => ERROR.some((it) => it.test(line))) ?? lines.at(-1))?.trim();
}

/**
 * Whether a run of part of the change fails as the whole change does, and as HEAD does not.
 * A hunk that is tried without one that it depends on fails too, but in a way of its own.
 */
export function failsAlike(run: TestRun, whole: TestRun, head: TestRun): boolean {
  if (run.end !== whole.end) return false;
  if (run.end !== 'failed') return run.end !== 'passed';
  const known = [...whole.errors, ...head.errors];
  if (!run.errors.every((it) => known.includes(it))) return false;
  if (whole.failed.length > 0)
    return newlyFailed(run, head).some((it) => whole.failed.includes(it));
  return run.exitCode === whole.exitCode && run.errors.length > 0 === whole.errors.length > 0;
}

export function newlyFailed(run: TestRun, head: TestRun): string[] {
  const old = new Set(head.failed);
  return run.failed.filter((it) => !old.has(it));
}
