import type { Help } from '../../contract/help';

/** What accepting this help does, in a button's words. */
export function actionOf({ patches, isTask }: Help): string {
  if (patches.length > 0) return 'Accept';
  return isTask ? 'Do it' : 'Open';
}
