import { mkdirSync } from 'node:fs';
import { BadInput } from '../contract/bad-input';
import { causeOf } from '../log/system-error';
import { Draft, removeAbandonedDrafts } from './export-draft';
import { claimNames, LEDGER_NAME } from './export-ledger';

/**
 * Writes a set of files through `fill`, which gets a way to open each of `names`. No file is
 * replaced until all are whole, and none that an export did not write.
 */
export async function writeExportFolder<Result>(
  folder: string,
  names: string[],
  fill: (open: (name: string) => Draft) => Promise<Result>,
): Promise<Result> {
  const drafts: Draft[] = [];
  const open = (name: string): Draft => {
    const draft = new Draft(folder, name);
    drafts.push(draft);
    return draft;
  };
  try {
    mkdirSync(folder, { recursive: true });
    await claimNames(folder, names);
    removeAbandonedDrafts(folder);
    const result = await fill(open);

    // Somebody may have saved a file there during a long export.
    const ledger = await claimNames(folder, names);
    const files = [...drafts];
    for (const file of files) ledger.files[file.name]?.push(file.seal());
    // The ledger goes first and has old and new contents, so a crash disowns no file.
    const ledgerFile = open(LEDGER_NAME);
    ledgerFile.write(`${JSON.stringify(ledger)}\n`);
    ledgerFile.seal();
    for (const file of [ledgerFile, ...files]) file.publish();
    return result;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const hint =
      error.syscall === 'rename' ? ' Close any table that is open in a spreadsheet.' : '';
    throw new BadInput(`Cannot export to ${folder}: ${causeOf(error)}.${hint}`);
  } finally {
    for (const draft of drafts) draft.discard();
  }
}
