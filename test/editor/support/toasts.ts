import type { Page } from 'playwright-core';

type Recorder = Window & { toastMessages?: Map<Element, string> };

/** Toasts time out, so they are noted as they come. Call it once after each load. */
export async function recordToasts(page: Page) {
  await page.locator('.monaco-workbench').waitFor();
  await page.evaluate(() => {
    const messages = ((window as Recorder).toastMessages ??= new Map());
    const toasts = document.getElementsByClassName('notification-toast');
    const note = () => {
      for (const toast of toasts) {
        const text = toast.querySelector('.notification-list-item-message')?.textContent;
        if (text) messages.set(toast, text);
      }
    };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    note();
  });
}

export function recordedToasts(page: Page) {
  return page.evaluate(() => [...((window as Recorder).toastMessages?.values() ?? [])]);
}
