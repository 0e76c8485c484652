import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

test.each([
  ['agent', '../skills/skill', true],
  ['agent', 'node:fs', true],
  ['engine', 'vscode', true],
  ['editor/show', '../../engine/engine', true],
  ['engine', '../agent/agent', false],
  ['editor', 'vscode', false],
])('in %s, whether an import of %s is refused is %s', async (folder, target, refused) => {
  // A JavaScript file is under the same rules, and needs no type checker.
  const filePath = `src/${folder}/probe.mjs`;
  const [result] = await eslint.lintText(`import '${target}';\n`, { filePath });
  const rules = result?.messages.map(({ ruleId }) => ruleId);
  expect(rules).toEqual(refused ? ['no-restricted-imports'] : []);
});
