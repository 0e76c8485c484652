import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchEditor, until } from './support';
import { modelServer } from './support/model-server';

test('with only the extension, one can see what works and start a study', async () => {
  const server = await modelServer(() => ({ ok: true }));
  onTestFinished(server.close);
  const editor = await launchEditor({ files: { 'a.txt': '' } });
  const shown = (pattern) =>
    until(
      `a text with ${pattern}`,
      async () => {
        const text = await editor.text().catch(() => '');
        return pattern.test(text) && text;
      },
      120_000,
    );
  await until('the log to begin', () => editor.logFiles()[0]);
  await editor.runCommand('Notifications: Clear All Notifications');

  await editor.runCommand('Lull: Doctor');
  const first = await shown(/None is chosen/);
  for (const name of ['Node', 'Lull', 'Trust', 'Data folder', 'TypeScript']) {
    expect(first).toMatch(new RegExp(`^ok +${name} `, 'm'));
  }
  expect(first).toContain('There is no terminal');
  await editor.screenshot('doctor');

  await editor.runInTerminal('true');
  await editor.setSettings({ 'lull.model.baseUrl': server.baseUrl, 'lull.model.name': 'small' });
  await editor.runCommand('Lull: Doctor');
  expect(await shown(/small answered/)).toMatch(/^ok +Shell integration /m);
  expect(server.requests).toHaveLength(1);

  await editor.runCommand('Lull: New Study');
  const input = editor.page.locator('.quick-input-box input');
  const offered = join(editor.workspace, 'study.yaml');
  await until('the dialog', async () => (await input.inputValue()) === offered);
  await editor.press('Enter');
  await shown(/^id: my-study$/m);
});
