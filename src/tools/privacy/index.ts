export { ModelEdit, patchesFrom } from './edits';
export { judgeSharing, mayShare } from './sharing';
