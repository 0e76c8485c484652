import type { EditorWindow } from './editor-window';
import { until } from './until';

/** Gives the editor's own file dialog a path. */
export async function choosePath(window: EditorWindow, title: string, path: string) {
  const dialog = window.page.locator('.quick-input-widget', { hasText: title });
  const input = dialog.locator('.quick-input-box input');
  await dialog.locator('.monaco-list-row').first().waitFor();
  // While it is listing a folder, the dialog takes no answer and may put its own path back.
  await until('the dialog to close', async () => {
    const briefly = { timeout: 2000 };
    try {
      if ((await input.inputValue(briefly)) !== path) await input.fill(path, briefly);
      else await input.press('Enter', briefly);
    } catch {
      // It has closed.
    }
    return dialog.isHidden();
  });
}
