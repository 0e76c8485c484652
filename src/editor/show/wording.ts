import type { Help } from '../../contract/help';

/** What accepting this help does, in a button's words. */
export function actionOf({ patches, isTask, answer }: Help, { inInbox = false } = {}): string {
  if (patches.length > 0) return 'Accept';
  if (isTask) return 'Do it';
  return answer && inInbox ? 'Got it' : 'Open';
}
