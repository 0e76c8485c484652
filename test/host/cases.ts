import assert from 'node:assert/strict';
import * as vscode from 'vscode';

/** They run in this order, in one extension host. */
export const cases: Record<string, () => Promise<void>> = {
  async 'the extension activates'() {
    const extension = vscode.extensions.getExtension('lull.lull');
    assert.ok(extension, 'The editor does not know lull.lull.');
    await extension.activate();
    assert.ok(extension.isActive);
  },
};
