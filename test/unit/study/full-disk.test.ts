import * as fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { journalText, StudyJournal } from '../../../src/study/journal';
import { folderWith, load, Person, SMALL } from './support';

vi.mock('node:fs', { spy: true });

test('a disk that fills inside a join keeps all of it or none, so consent is never left out', async () => {
  const { records } = new Person((await load(SMALL)).study);
  const text = journalText(records);
  const firstEnd = text.indexOf('\n');
  for (const room of [0, 1, firstEnd, firstEnd + 1, firstEnd + 20, text.length - 1]) {
    const journal = new StudyJournal(folderWith());
    const join = () => journal.update((found) => (found.length === 0 ? records : []));
    vi.mocked(fs.appendFileSync).mockImplementationOnce((file) => {
      fs.writeSync(file as number, text.slice(0, room));
      throw new Error('ENOSPC');
    });
    await expect(join()).rejects.toThrow('ENOSPC');
    expect(await join()).toEqual(records);
  }
});
