export type { Refusal } from './anchor';
export { ModelEdit, patchesFrom } from './edits';
export { judgeSharing, mayShare, type Sharing } from './sharing';
