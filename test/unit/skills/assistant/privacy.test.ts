import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { clip } from '../../../../src/skills/assistant/text';
import { answerHelp } from '../../../../src/skills/assistant/outcome';
import { desk, edit } from './desk';

const KEY = ['ghp', 'Zq8Lm3Vt7Rw2Xc9Nb4Kd6Hs1Fg5Jp0Ya3Ue7'].join('_');
const NO_EDIT = { edits: [], answer: 'No.' };

test('no key, and no name or line of a private file, reaches any request', async () => {
  const d = desk({ '.gitignore': 'hidden.js\n', '.lullignore': 'inner.js\n', 'a.js': '\n' });
  d.write('.env', 'PHRASE=moonlit-harbour\n');
  d.write('hidden.js', "exports.go = () => { throw new Error(String('moonlit'.length)); };\n");
  d.write('inner.js', "export const inner = 'moonlit';\n");
  d.write('a.js', `const key = '${KEY}';\nconsole.log(key);\nrequire('./hid' + 'den').go();\n`);
  d.repository.git('add', '-A');
  d.git('staged');
  await d.offers('review', { findings: [] });
  const run = d.repository.run('node', 'a.js');
  expect(run.output).toMatch(/ghp_[^]*moonlit/);
  d.signal({ ...run, output: `${run.output}\n.env:1:PHRASE=moonlit-harbour` });
  await d.offers('repair', NO_EDIT);
  for (const name of ['.env', 'hidden.js', 'inner.js']) {
    d.type('moonlit', 'moonlit\n// TODO: rotate the phrase\n', name);
  }
  expect(await d.needs('implement')).toEqual([]);
  const card = answerHelp('moonlit', '', '', { uri: d.uri('.env'), line: 0, lineText: '' });
  d.answer(card, false, 'wrong', 'leftovers');
  d.signal({ ...run, command: 'node hidden.js', exitCode: 0 });
  d.ask(null);
  await d.offers('next-task', { tasks: [] });
  d.ask('why?', card);
  d.ask('what is this?');
  const [refusal] = await d.offers('follow-up', NO_EDIT);
  expect(refusal.answer).toContain('may not be shared');

  expect(d.requests).toHaveLength(4);
  const sent = d.requests.map((it) => it.system + it.user).join('\n');
  expect(sent).toContain("const key = '[redacted]'");
  expect(sent).not.toMatch(/ghp_|Zq8Lm3|moonlit|hidden\.js|inner\.js|\.env/);
  expect(sent).not.toContain(d.root);
});

test('a key that the edge of an excerpt cuts is still hidden, and the request fits 4k', async () => {
  const body = Array.from({ length: 50 }, () => randomBytes(48).toString('base64'));
  const pem = ['-----BEGIN', 'PRIVATE KEY-----'].join(' ');
  const code = 'export const 名前 = 1;\n'.repeat(100);
  const d = desk({ 'a.ts': `\`${pem}\n${body.join('\n')}\n-----END PRIVATE KEY-----\`;\n${code}` });
  d.workspace.cursorAt = { uri: d.uri('a.ts'), line: 100 };
  d.ask('why? '.repeat(5000));
  await d.offers('follow-up', NO_EDIT);
  expect(d.requests[0].user).toContain('[redacted]');
  expect(body.filter((it) => d.requests[0].user.includes(it))).toEqual([]);
  expect(clip(`a ${KEY} and more`, 18)).not.toContain('ghp_');
});

test('an edit never writes the mark of a hidden key', async () => {
  const d = desk({ 'a.ts': `export const key = '${KEY}';\n` });
  d.ask('copy it');
  const copy = (mark) => edit('export const', `const b = '${mark}';\nexport const`);
  const script = [
    edit("key = '[redacted]'", "k = '[redacted]'"),
    copy('[redacted]'),
    copy('[REDACTED]'),
  ];
  expect(await d.offers('follow-up', ...script)).toMatchObject([{ patches: [] }]);
});
