import { expect, test } from 'vitest';
import { runHostSuite } from './support/in-host';

const TSCONFIG = { compilerOptions: { strict: true, target: 'ES2022', types: [], noEmit: true } };

// The cases import `vscode`, so their names are known only once they have run in an editor.
const { report, error } = await runHostSuite({
  files: {
    'tsconfig.json': JSON.stringify(TSCONFIG),
    'main.ts': "export const greeting = 'hello';\n",
  },
  git: true,
  folders: { second: { 'notes.txt': 'A second workspace folder.\n' } },
});

test('the in-host suite runs to its end', () => {
  if (error) throw error;
  expect(Object.keys(report)).not.toHaveLength(0);
});

for (const [name, result] of Object.entries(report)) {
  test(name, () => {
    if (result.status === 'failed') expect.fail(result.cause);
    expect(result.status).toBe('passed');
  });
}
