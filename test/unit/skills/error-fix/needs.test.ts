import { describe, expect, it } from 'vitest';
import { editor } from './editor';

const GOOD = 'const count = 1;\nexport const a = count;\n';
const BAD = 'const count = 1;\nexport const a = conut;\n';
const MINUTE_MS = 60_000;

async function misspelt() {
  const e = editor({ 'a.ts': GOOD });
  e.type('a.ts', '= count', '= conut');
  const [need] = await e.notice();
  return { e, need: need! };
}

describe('whose error it is', () => {
  it('leaves old errors in a file that is merely read, also just after an edit', async () => {
    const e = editor({ 'a.ts': GOOD, 'old.ts': BAD });
    e.wait(MINUTE_MS);
    e.type('a.ts', '1', '2');
    e.show('old.ts');
    e.close('old.ts');
    e.wait(MINUTE_MS);
    e.type('a.ts', '2', '3');
    e.show('old.ts');
    expect(await e.notice()).toEqual([]);
  });

  it('takes up the active file if it has uncommitted changes, and keeps to it after a switch', async () => {
    const e = editor({ 'a.ts': GOOD, 'b.ts': BAD });
    e.uncommitted.add(e.uri('b.ts'));
    e.show('b.ts');
    e.show('a.ts');
    expect(await e.notice()).toEqual([]);
    e.show('b.ts');
    expect(await e.notice()).toHaveLength(1);
    e.show('a.ts');
    expect(await e.notice()).toHaveLength(1);
  });

  it.each(['before', 'after'])(
    'takes up only the new error elsewhere, which shows %s the edit is signalled',
    async (order) => {
      const lib = 'export const colour = 1;\n';
      const e = editor({
        'lib.ts': lib,
        'b.ts': `import * as lib from './lib';\nlib.colour;\n${BAD}`,
      });
      e.show('b.ts');
      e.show('lib.ts');
      e.wait(MINUTE_MS);
      const after = lib.replace('colour', 'color');
      e.workspace.open(e.uri('lib.ts'), after);
      if (order === 'before') e.diagnose();
      e.signal({ type: 'revised', uri: e.uri('lib.ts'), before: lib, after, by: 'user' });
      if (order === 'after') e.diagnose();
      expect((await e.notice()).map((it) => it.key)).toEqual([expect.stringContaining('colour')]);
    },
  );

  it('leaves errors that a branch switch brought', async () => {
    const e = editor({ 'a.ts': GOOD });
    e.wait(MINUTE_MS);
    e.type('a.ts', '1', '2');
    e.signal({ type: 'git', root: e.root, change: 'branch' });
    e.type('a.ts', '= count', '= conut', 'other');
    expect(await e.notice()).toEqual([]);
  });

  it('waits while a syntax error nearby shows an unfinished expression', async () => {
    const e = editor({ 'a.ts': GOOD });
    e.type('a.ts', '= count;', '= Math.max(conut, (');
    expect(await e.notice()).toEqual([]);
    e.type('a.ts', ', (', ', 1);');
    expect(await e.notice()).toHaveLength(1);
  });
});

describe('many errors', () => {
  const uses = (name: string) => Array.from({ length: 9 }, (_, i) => `${name} + ${i};\n`).join('');
  const numbers = async (e: ReturnType<typeof editor>) =>
    (await e.notice()).map((it) => Number(it.key.at(-2)));

  it('give a few needs, nearest first, which stay when the cursor moves', async () => {
    const e = editor({ 'a.ts': GOOD });
    e.type('a.ts', '', uses('conut'));
    expect(await numbers(e)).toEqual([0, 1, 2]);
    e.workspace.cursorAt = { uri: e.uri('a.ts'), line: 8 };
    expect(await numbers(e)).toEqual([8, 7, 6, 2, 1]);
  });

  it('do not push out help that is ready', async () => {
    const e = editor({ 'a.ts': GOOD });
    e.type('a.ts', '1;\n', `1;\n${uses('conut')}`);
    await e.offers();
    e.workspace.cursorAt = { uri: e.uri('a.ts'), line: 9 };
    expect(await numbers(e)).toEqual([8, 7, 2, 1, 0]);
  });

  it('give the place of a dismissed fix to the next', async () => {
    const e = editor({ 'a.ts': GOOD });
    e.type('a.ts', '1;\n', `1;\n${uses('conut')}`);
    const [need] = await e.notice();
    const [help] = await e.offers();
    const answer = { kind: 'error-fix', key: need!.key, help: help!, reason: null };
    e.signal({ type: 'answered', ...answer, accepted: false });
    expect(await numbers(e)).toEqual([0, 1, 2, 3]);
  });

  it('that have no fix do not crowd out one that has, and are asked about once', async () => {
    const e = editor({ 'a.ts': BAD });
    e.type('a.ts', '', uses('true'));
    const { fixes } = e.workspace;
    let asked = 0;
    e.workspace.fixes = (...args) => (asked++, fixes(...args));
    expect((await e.notice()).map((it) => it.key)).toContainEqual(expect.stringContaining('conut'));
    await e.notice();
    expect(asked).toBe(10);
  });

  it('that are unknown names are not all worked through, and crowd out no fix', async () => {
    const e = editor({ 'a.ts': BAD });
    e.type('a.ts', '', [...'abcdefgh'].map((it) => `nothingLike${it.repeat(5)};\n`).join(''));
    expect(await e.offers()).toMatchObject([{ title: "Change spelling to 'count'" }]);
    // The fix, one try at their imports, and three at the names one by one.
    expect(await e.notice()).toHaveLength(5);
  });
});

describe('a need', () => {
  it('keeps its key and revision when lines are added above, and after a reload', async () => {
    const { e, need } = await misspelt();
    await e.offers();
    const same = [{ key: need.key, revision: need.revision }];
    e.revise('a.ts', '', '\n\n\n');
    expect(await e.notice()).toMatchObject(same);
    e.diagnose();
    expect(await e.notice()).toMatchObject(same);
    expect(await e.offers()).toMatchObject([{ patches: [{ relies: [4] }] }]);
    e.reload();
    e.uncommitted.add(e.uri('a.ts'));
    expect(await e.notice()).toMatchObject(same);
  });

  it('is resolved when the error is put right, but not before the editor says so', async () => {
    const { e, need } = await misspelt();
    e.revise('a.ts', 'conut', 'count', 'lull');
    expect(await e.notice()).toMatchObject([{ key: need.key }]);
    e.diagnose();
    expect(await e.notice()).toEqual([]);
    expect(need.fate?.()).toBe('resolved');
  });

  it('is stale when another error takes its place', async () => {
    const { e, need } = await misspelt();
    e.type('a.ts', 'conut', 'somethingElse');
    expect(await e.notice()).not.toContainEqual(expect.objectContaining({ key: need.key }));
    expect(need.fate?.()).toBe('stale');
  });

  it('is stale when its file closes', async () => {
    const { e, need } = await misspelt();
    e.close('a.ts');
    expect(await e.notice()).toEqual([]);
    expect(need.fate?.()).toBe('stale');
  });

  it('is prepared anew for the second of two identical lines', async () => {
    const e = editor({ 'a.ts': GOOD });
    e.type('a.ts', 'count;\n', 'count;\nconut;\nconut;\n');
    const [first] = await e.notice();
    expect(await e.offers()).toMatchObject([{ place: { line: 2 } }]);
    e.type('a.ts', 'conut', 'count', 'lull');
    expect((await e.notice())[0]?.revision).not.toBe(first?.revision);
    expect(await e.offers()).toMatchObject([{ place: { line: 3 } }]);
  });
});
