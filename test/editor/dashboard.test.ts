import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answered, MINUTE, writeSession, writeStudy } from '../unit/analysis/report-sample';
import { axeViolations, choosePath, launchEditor, until } from './support';

const TITLE = 'Lull Dashboard';

test("the dashboard shows one's own logs in any theme, refreshes, and saves", async () => {
  const editor = await launchEditor({ files: { 'a.txt': '' } });
  const errors = [];
  editor.page.on(
    'console',
    (it) =>
      /Content Security Policy/.test(it.text()) &&
      /sha256-/.test(it.text()) &&
      errors.push(it.text()),
  );
  const log = await until('the log to begin', () => editor.logFiles()[0]);
  const { participant } = await until('its header', () => {
    const [line, next] = readFileSync(log, 'utf8').split('\n');
    return next !== undefined && JSON.parse(line);
  });
  const addSession = (session, answers) =>
    writeSession(
      editor.dataFolder,
      { participant, session, startedAt: Date.now() - 120 * MINUTE },
      answers.flatMap((it, at) => answered((1 + 9 * at) * MINUTE, it)),
    );
  addSession('earlier', ['accepted', 'accepted', 'dismissed', 'accepted']);
  writeStudy(join(editor.dataFolder, 'studies'), 1);
  await editor.runCommand('Notifications: Clear All Notifications');

  await editor.runCommand('Lull: Show Dashboard');
  const page = await editor.webview(TITLE);
  await page.locator('#outcomes-by-kind svg').waitFor();
  expect(await page.locator('.tiles').innerText()).toMatch(/75\.0%\s+n.=.4/);
  expect(await page.locator('body').textContent()).not.toContain('patient');

  for (const theme of ['light', 'dark'] as const) {
    await editor.setTheme(theme);
    await page.locator(`body.vscode-${theme}`).waitFor();
    await page.locator('h1').scrollIntoViewIfNeeded();
    await editor.screenshot(`dashboard-${theme}`);
    await page.getByRole('link', { name: 'Trust' }).click();
    await editor.screenshot(`dashboard-trust-${theme}`);
  }
  expect(await axeViolations(page)).toEqual([]);

  async function save(button, name) {
    const path = join(editor.workspace, name);
    await button.click();
    await choosePath(editor, 'Save', path);
    await until('the file', () => existsSync(path) && readFileSync(path).length > 0);
    return readFileSync(path, 'utf8');
  }
  expect(await save(page.locator('#trust-over-time .save'), 'trust.svg')).toMatch(
    /^<svg.*Inferred/s,
  );
  expect(await save(page.getByRole('button', { name: 'Save Page' }), 'page.html')).toMatch(
    /^<!DOCTYPE.*75\.0%/s,
  );

  addSession('later', ['dismissed']);
  await page.getByRole('button', { name: 'Refresh' }).click();
  await page.locator('.tiles', { hasText: '60.0%' }).waitFor();
  expect(await editor.page.locator('.tab', { hasText: TITLE }).count()).toBe(1);
  expect(errors).toEqual([]);
});
