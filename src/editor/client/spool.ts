import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../../contract/data-folder';
import { SPOOL_FOLDER, type Sensed, type Session, type Spool } from '../../contract/messages';
import { renameOver } from '../../system/rename';

/** Keeps unconfirmed answers on disk, where the next window finds them if this one dies. */
export class SpoolFile {
  private kept = '';

  constructor(private readonly session: Session) {}

  keep(dataFolder: string, reactions: readonly Sensed[], isOver: boolean): void {
    const events = reactions.map(({ event }) => event);
    const pid = isOver ? null : process.pid;
    const names = events.map(({ seq }) => `${seq} ${pid}`).join();
    if (names === this.kept) return;

    const folder = join(dataFolder, SPOOL_FOLDER);
    const path = join(folder, `${this.session.id}.json`);
    const spool: Spool = { session: this.session, pid, host: hostname(), events };
    try {
      if (events.length === 0) {
        rmSync(path, { force: true });
      } else {
        mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
        writeFileSync(`${path}.tmp`, JSON.stringify(spool), { mode: PRIVATE_FILE });
        renameOver(`${path}.tmp`, path);
      }
      this.kept = names;
    } catch {
      // The engine writes to the same disk, and gives the one warning about it.
    }
  }
}
