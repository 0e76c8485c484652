import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { LOGS_FOLDER } from '../contract/data-folder';
import { sha256 } from '../system/sha256';

export { PRIVATE_FILE, PRIVATE_FOLDER } from '../contract/data-folder';

/** Where Lull keeps its data: `LULL_HOME`, else the setting, else `~/.lull`. Always absolute. */
export function dataFolder(setting?: string): string {
  const fromEnvironment = process.env.LULL_HOME?.trim();
  if (fromEnvironment) return resolve(expandHome(fromEnvironment));
  // An editor's working folder is arbitrary, so a relative setting starts at home.
  return resolve(homedir(), expandHome(setting?.trim() || '.lull'));
}

export function logsFolder(folder: string): string {
  return join(folder, LOGS_FOLDER);
}

export function logPath(folder: string, session: string): string {
  return join(logsFolder(folder), `${session}.jsonl`);
}

/** Where the shadow copies are kept. */
export function shadowsFolder(data: string): string {
  return join(data, 'shadows');
}

/** A file name that stands for any text. */
export function nameFor(text: string): string {
  return sha256(text, 32);
}

function expandHome(path: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(homedir(), path.slice(2)) : path;
}
