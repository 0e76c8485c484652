import { expect, test } from 'vitest';
import { openAiModel } from '../../src/tools/model';
import { desk } from '../unit/skills/assistant/desk';
import { NEVER } from '../unit/tools/checkers/project';
import { SETTINGS } from './settings';

const FILES = { 'a.ts': 'const twice = (n: number) => n * 2;\nexport const four = twice(2);\n' };
/** The server took the request and the model ran, however poor its answer. */
const RAN = /^(?:ok|cut-off|invalid|empty|refused)$/;
const TIMEOUT_MS = 300_000;

const STARTS = {
  repair(d) {
    d.type('twice(2)', "twice('2')");
    d.report("'2'", '2345');
  },
  implement: (d) => d.type('export', '// TODO: add a function thrice\nexport'),
  review: (d) => d.git('commit'),
  'next-task': (d) => d.ask(null),
  'follow-up': (d) => d.ask('What does twice do?'),
};

test.each(Object.keys(STARTS))(
  'a need of %s ends in sound help or a recorded refusal',
  async (kind) => {
    const d = desk(FILES, openAiModel({ ...SETTINGS, timeoutMs: TIMEOUT_MS }));
    STARTS[kind](d);
    const [need] = await d.needs(kind);
    const help = await need.prepare(NEVER);
    const statuses = d.records.map((it) => it.status);
    console.info(`${kind}: ${statuses.join(', ')}: ${help?.title ?? 'no help'}`);
    expect(statuses).not.toEqual([]);
    expect(statuses.filter((it) => !RAN.test(it))).toEqual([]);
    expect(help !== undefined || need.trigger !== 'user').toBe(true);
    const verdict = await d.checkers.check(help?.patches ?? [], NEVER);
    expect(verdict.added ?? []).toEqual([]);
  },
  TIMEOUT_MS,
);
