import { expect, test } from 'vitest';
import { launchEditor, until } from './support';
import { cartFiles, typeLine } from './support/cart';

// Gives an error with a quick fix in plain text, which Restricted Mode leaves running.
const SPELLER = {
  'package.json': JSON.stringify({
    name: 'speller',
    publisher: 'test',
    version: '1.0.0',
    engines: { vscode: '^1.104.0' },
    main: 'main.js',
    activationEvents: ['*'],
    capabilities: { untrustedWorkspaces: { supported: true } },
  }),
  'main.js': `const vscode = require('vscode');
exports.activate = () => {
  const problems = vscode.languages.createDiagnosticCollection();
  vscode.workspace.onDidChangeTextDocument(({ document }) => {
    const at = document.getText().indexOf('teh');
    const range = new vscode.Range(document.positionAt(at), document.positionAt(at + 3));
    problems.set(document.uri, at < 0 ? [] : [new vscode.Diagnostic(range, 'Unknown word')]);
  });
  vscode.languages.registerCodeActionsProvider('plaintext', {
    provideCodeActions({ uri }, range) {
      const title = 'Write [the](command:workbench.action.closeWindow) <b>word</b>';
      const fix = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      fix.edit = new vscode.WorkspaceEdit();
      fix.edit.replace(uri, range, 'the');
      return [fix];
    },
  });
};`,
};

test('with no disk, no trust and no checker, Lull warns once and gives unchecked help', async () => {
  const editor = await launchEditor({
    files: { ...cartFiles(), 'notes.txt': 'Notes\n' },
    trusted: false,
    extraExtensions: [SPELLER],
    // Nothing can be created below a file, even by the administrator.
    env: { LULL_HOME: `${process.execPath}/data` },
    settings: { 'lull.policy': 'IMMEDIATE', 'lull.hourlyBudget': 'many' },
  });
  await editor.openFile('notes.txt');
  await typeLine(editor, 'Read teh manual.');
  await editor.waitForStatus('Lull 1');

  const card = (await editor.inbox()).locator('article[data-suggestion]');
  expect(await card.innerText()).toMatch(/<b>word<\/b>[^]*Unchecked/);
  await editor.goTo(2, 2);
  await editor.runCommand('Show or Focus Hover');
  const hover = editor.page.locator('.monaco-hover .hover-row', { hasText: 'Unchecked' });
  await hover.waitFor();
  expect(await hover.locator('a').allInnerTexts()).toEqual([
    'Accept',
    'Preview',
    'Dismiss',
    'Later',
  ]);
  await editor.screenshot('hardship');

  await editor.runCommand('Lull: Accept Suggestion');
  await until('the fix', async () => (await editor.text()).includes('Read the manual.'));
  const notices = await editor.notifications();
  expect(notices.filter((it) => it.includes('Lull cannot'))).toEqual([
    expect.stringContaining('write its log'),
  ]);
  expect(notices.filter((it) => it.includes('lull.hourlyBudget'))).toHaveLength(1);
});
