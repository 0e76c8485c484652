import type { SleepFinding } from '../../contract/sleep';
import { placeIn } from '../../text/lines';
import { counted, linkTo, MAX_LINKS, quote } from '../source/wording';
import { type ChangeHunk, firstLineOf, passageOf, textOf } from './hunks';
import type { JobContext } from './job';
import { causeOf, excerptOf, type TestRun } from './test-run';

const MAX_NAME_CHARS = 80;

/** A judgement: the runs are facts, but the change may be meant and the test out of date. */
const CONFIDENCE = 0.9;

const SUBJECTS = {
  lines: 'This change',
  added: 'This new file',
  deleted: 'Deleting this file',
  replaced: 'The change to this file',
  mode: "The change to this file's permissions",
};

/** One finding a hunk. None offers to undo it, as the user may have made it on purpose. */
export function breakingFindings(
  context: JobContext,
  culprits: readonly ChangeHunk[],
  run: TestRun,
): SleepFinding[] {
  const sites = culprits.map((hunk) => ({
    ...context.locate(hunk.change.path),
    hunk,
    line: firstLineOf(hunk),
    text: textOf(hunk.change.after),
  }));
  const effect = {
    passed: '',
    failed: `breaks ${testsIn(run) ?? 'the tests'}`,
    'timed-out': 'makes the tests hang',
    flooded: 'makes the tests flood their output',
  }[run.end];
  const blamed = sites
    .map(({ file, hunk }) => ({ file, text: passageOf(hunk) }))
    .filter((it) => it.text !== '');
  return sites.map((site) => {
    const { hunk, file, uri, line, text } = site;
    const others = sites.filter((it) => it !== site).slice(0, MAX_LINKS);
    const partners = others.map((it) => `${it.file}:${it.line + 1}`).join(', ');
    const summary = `${SUBJECTS[hunk.type]}${partners && `, together with ${partners},`} ${effect}.`;
    const only = culprits.length === 1 ? 'this hunk' : `these ${culprits.length} hunks`;
    return {
      kind: 'breaking-change',
      file,
      line: line + 1,
      summary,
      blamed,
      help: {
        title: hunk.change.after ? 'This breaks the tests' : 'A deleted file breaks the tests',
        why: hunk.change.after ? summary : `${quote(file, MAX_NAME_CHARS)}: ${summary}`,
        check: {
          status: 'passed',
          checker: quote(context.command ?? '', MAX_NAME_CHARS),
          result: `The failure came on every run with only ${only} applied, and never at HEAD.`,
        },
        confidence: CONFIDENCE,
        patches: [],
        place: hunk.change.after ? placeIn(uri, text, line) : null,
        links: others
          .filter((it) => it.hunk.change.after)
          .map((it) => linkTo(it.uri, it.text, it.line)),
        ...(run.tail && { answer: excerptOf(run) }),
      },
    };
  });
}

/** Words that follow the command in a sentence. */
export function describeRun(run: TestRun): string {
  if (run.end === 'passed') return 'passes';
  if (run.end === 'flooded') return 'flooded its output and was cut off';
  if (run.end === 'timed-out') {
    return `timed out and was cut off after ${Math.round(run.durationMs / 1000)} s`;
  }
  const tests = testsIn(run);
  if (tests) return `fails in ${tests}`;
  const cause = causeOf(run);
  return `fails with exit status ${run.exitCode ?? 0}${cause ? ` (${quote(cause, MAX_NAME_CHARS)})` : ''}`;
}

function testsIn({ failed: [first, ...others] }: TestRun): string | undefined {
  const more = others.length > 0 ? ` and ${counted(others.length, 'other test')}` : '';
  return first && quote(first, MAX_NAME_CHARS) + more;
}
