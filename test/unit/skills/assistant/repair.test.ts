import { expect, test } from 'vitest';
import { patched } from '../../support/scratch-repository';
import { NEVER, replacing } from '../../tools/checkers/project';
import { desk, edit } from './desk';

const FILES = {
  'a.ts': "import { twice } from './b';\nexport const four = twice(2);\n",
  'b.ts': 'export function twice(n: number) {\n  return n * 2;\n}\n',
};

function broken(files = FILES) {
  const d = desk(files);
  d.type('twice(2)', "twice('2')");
  d.report("'2'", '2345');
  return d;
}

test('an edit that adds an error goes back to the model, and the next is offered as checked', async () => {
  const d = broken();
  const [help] = await d.offers('repair', edit("'2'", 'two'), edit("'2'", '2'));
  expect(patched(help)).toEqual([FILES['a.ts']]);
  expect(help.check.status).toBe('passed');
  expect(d.requests[0].user).toContain('function twice(n: number)');
  expect(d.requests[1].user).toContain("Cannot find name 'two'");
});

test('casts, ignore comments and text that is absent end in silence after three tries', async () => {
  const d = broken();
  const script = [
    edit("'2'", "'2' as any"),
    edit('export const', '// @ts-ignore\nexport const'),
    edit('no such text', '2'),
  ];
  expect(await d.offers('repair', ...script)).toEqual([]);
  expect(d.requests).toHaveLength(3);
});

test('an edit may span files, but not reach one that the model was not shown', async () => {
  const d = broken({ ...FILES, 'c.ts': 'export const c = 1;\n' });
  const both = [
    edit('n: number', 'n: bigint', 'b.ts'),
    edit('n * 2', 'n * 2n', 'b.ts'),
    edit("'2'", '2n'),
  ];
  const [help] = await d.offers('repair', edit('1', '2', 'c.ts'), {
    edits: both.flatMap((it) => it.edits),
    answer: '',
  });
  expect(d.requests[1].user).toContain('Only these files can be changed');
  expect(help.patches.map((it) => it.uri)).toEqual([d.uri('b.ts'), d.uri('a.ts')]);
});

test('an error with a quick fix, or one that was there anyway, is no need', async () => {
  const d = broken();
  const patches = [replacing(d.uri('a.ts'), d.textOf('a.ts'), "'2'", '3')];
  d.workspace.fixes = () => [{ title: 'Fix', preferred: true, patches }];
  expect(await d.needs('repair')).toEqual([]);
  const old = desk(FILES);
  old.report('twice(2)', '2345');
  expect(await old.needs('repair')).toEqual([]);
});

test('a misspelt name that error-fix can guess costs no request', async () => {
  const d = desk({ 'a.ts': 'const amount = 1;\nexport const b = amount;\n' });
  d.type('= amount', '= amuont');
  d.report('amuont', '2304');
  expect(await d.needs('repair')).toHaveLength(1);
  expect([await d.offers('repair'), d.requests]).toEqual([[], []]);
});

test('a line that was deleted on purpose is not put back', async () => {
  const d = desk({ 'a.ts': 'export function f(n: number): number {\n  return n + 1;\n}\n' });
  d.type('  return n + 1;\n', '');
  d.report('number {', '2355');
  const back = edit('number {', 'number {\n  return n + 1;');
  expect(await d.offers('repair', back, back)).toEqual([]);
  expect(d.requests[1].user).toContain('deleted on purpose');
});

test('an edit changes the revision of a request under way, and not of finished help', async () => {
  const d = broken();
  const [first] = await d.needs('repair');
  let during;
  d.replies.push(async () => {
    d.type('n * 2', 'n + n', 'b.ts');
    [during] = await d.needs('repair');
    return edit("'2'", '2');
  });
  await first.prepare(NEVER);
  expect(during.revision).not.toBe(first.revision);
  expect(await d.offers('repair', edit("'2'", '2'))).toHaveLength(1);
  d.type('n + n', 'n * 2', 'b.ts');
  d.state.hasModel = false;
  expect(await d.needs('repair')).toMatchObject([{ key: first.key, revision: during.revision }]);
});

test('a need that met a dead server gets a new revision when the model is back', async () => {
  const d = broken();
  const [first] = await d.needs('repair');
  expect(await d.offers('repair', { status: 'unreachable', cause: 'Down.' })).toEqual([]);
  d.signal({ type: 'model' });
  expect((await d.needs('repair'))[0].revision).not.toBe(first.revision);
});

test('a failing command gets an edit that says it was not run, until it passes', async () => {
  const d = desk({ 'a.js': 'const items = [1];\nconsole.log(items.first());\n' });
  const run = d.repository.run('node', 'a.js');
  d.signal(run);
  const [help] = await d.offers('repair', edit('first()', 'shift()', 'a.js'));
  expect(d.requests[0].user).toContain('items.first is not a function');
  expect(patched(help)[0]).toContain('items.shift()');
  expect(help.check.result ?? help.check.cause).toContain('not run again');
  d.signal({ ...run, exitCode: 0 });
  expect(await d.needs('repair')).toEqual([]);
});

test('a failure that names none of the own code is no need', async () => {
  const d = desk(FILES);
  d.signal(d.repository.run('node', '--no-such-option'));
  expect(await d.needs('repair')).toEqual([]);
});
