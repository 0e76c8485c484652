import type { PageMessage } from '../../contract/inbox';

declare function acquireVsCodeApi(): { postMessage: (message: PageMessage) => void };

// The editor hands this out only once for each page.
const editor = acquireVsCodeApi();

export function send(message: PageMessage): void {
  editor.postMessage(message);
}

/** Asks for the page's model. The editor answers with a whole one, now and after each change. */
export function connect(draw: (model: unknown, root: HTMLElement) => void): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no element with the id "root".');
  window.addEventListener('message', (event) => draw(event.data, root));
  send({ type: 'ready' });
}
