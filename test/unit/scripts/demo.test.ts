import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createDemo } from '../../../scripts/lib/demo.mjs';
import { createScratch } from '../../../scripts/lib/profile.mjs';
import { packageProgram, run } from '../../../scripts/lib/programs.mjs';
import { git, writeFiles } from '../../../scripts/lib/project.mjs';

const demo = createScratch();
beforeAll(() => createDemo(demo).then(() => undefined));
afterAll(() => rmSync(demo, { recursive: true, force: true }));

test('the only error is a misspelt name, in the only uncommitted file', async () => {
  expect(await git(demo, ['status', '--porcelain'])).toBe(' M src/cart.ts\n');
  const output = await run(packageProgram('typescript', 'tsc'), { cwd: demo }).catch(String);
  expect(output.match(/.*error TS.*/g)).toEqual([
    expect.stringMatching(/^src\/cart\.ts.*'subtotl'\. Did you mean 'subtotal'/),
  ]);
});

test('the two locales have always changed together, at least eight times', async () => {
  const commitsOf = (file: string) => git(demo, ['log', '--format=%h', '--', `locales/${file}`]);
  const english = await commitsOf('en.json');
  expect(english.trim().split('\n').length).toBeGreaterThanOrEqual(8);
  expect(await commitsOf('de.json')).toBe(english);
});

test("its tests pass on plain Node, and the README's change makes them fail in its own code", async () => {
  const runTests = () => run([process.execPath, '--test'], { cwd: demo });
  await runTests();
  const money = readFileSync(join(demo, 'src/money.js'), 'utf8');
  writeFiles(demo, { 'src/money.js': money.replace('/ 100', '/ 10') });
  await expect(runTests()).rejects.toThrow(/src\/money\.js:\d+/);
});
