import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { BadInput } from '../contract/bad-input';
import type { LogHeader } from '../contract/log-record';
import { dataFolder, logsFolder } from './data-folder';
import { UnreadableLog, type LogProblem } from './problem';
import { readHeader, readLog } from './reader';
import { causeOf } from './system-error';

export interface FoundLog {
  path: string;
  header: LogHeader;
}

export interface FoundLogs {
  /** One for each session, oldest first. */
  logs: FoundLog[];
  /** The files and folders that were passed over. */
  problems: LogProblem[];
}

/**
 * The logs among files and folders; with no path, those of the data folder.
 * A path that does not exist is a slip in typing, so it throws `BadInput`.
 */
export async function findLogs(paths: string[]): Promise<FoundLogs> {
  const search = new Search();
  for (const path of paths.length > 0 ? paths : [logsFolder(dataFolder())]) {
    await stat(path).catch((error: unknown) => {
      throw new BadInput(`Cannot read logs from ${path}: ${causeOf(error)}.`);
    });
    await search.visit(path, true);
  }
  const logs = [...search.sessions.values()].sort(
    (a, b) => a.header.startedAt - b.header.startedAt || (keyOf(a) < keyOf(b) ? -1 : 1),
  );
  return { logs, problems: search.problems };
}

const LOG_NAME = /\.(jsonl|ndjson)$/i;
/** Folders of other tools, and the twin that macOS gives each file on a foreign disk. */
const NEVER_LOGS = /^(\.git|node_modules|__MACOSX|\._.*)$/;
/** A data folder's working files are JSON Lines too. */
const WORKING_FOLDERS = /^(outbox|state)$/i;
const DATA_FOLDER_SIGNS = /^(logs|identity\.json)$/i;

class Search {
  readonly sessions = new Map<string, FoundLog>();
  readonly problems: LogProblem[] = [];
  /** Real paths, so that a link that loops ends. */
  private readonly visited = new Set<string>();

  /** A file that the user named is read whatever its name is. */
  async visit(path: string, isWanted: boolean): Promise<void> {
    let isFolder = false;
    try {
      const entry = await stat(path);
      isFolder = entry.isDirectory();
      if (!isFolder && !isWanted) return;
      if (!isFolder && !entry.isFile()) throw new Error('it is not an ordinary file');
      const real = await realpath(path);
      if (this.visited.has(real)) return;
      this.visited.add(real);
      await (isFolder ? this.visitFolder(path) : this.visitFile(path));
    } catch (error) {
      if (error instanceof UnreadableLog) this.problems.push(error.problem);
      else if (isWanted || isFolder) {
        this.problems.push({
          file: path,
          line: null,
          cause: `it cannot be read: ${causeOf(error)}`,
        });
      }
    }
  }

  private async visitFolder(folder: string): Promise<void> {
    const names = (await readdir(folder)).sort();
    const isDataFolder = names.some((name) => DATA_FOLDER_SIGNS.test(name));
    for (const name of names) {
      if (NEVER_LOGS.test(name) || (isDataFolder && WORKING_FOLDERS.test(name))) continue;
      await this.visit(join(folder, name), LOG_NAME.test(name));
    }
  }

  private async visitFile(path: string): Promise<void> {
    const log = { path, header: await readHeader(path) };
    const rival = this.sessions.get(keyOf(log));
    if (!rival || (await countSteps(path)) > (await countSteps(rival.path))) {
      this.sessions.set(keyOf(log), log);
    }
  }
}

function keyOf({ header }: FoundLog): string {
  return `${header.participant} ${header.session}`;
}

/** Bytes would mislead: a short copy saved as UTF-16 is the larger file. */
async function countSteps(path: string): Promise<number> {
  let count = 0;
  for await (const batch of (await readLog(path, () => undefined)).steps) count += batch.length;
  return count;
}
