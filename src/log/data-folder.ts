import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where Lull keeps its data: `LULL_HOME`, else the setting, else `~/.lull`. Always absolute. */
export function dataFolder(setting?: string): string {
  const fromEnvironment = process.env.LULL_HOME?.trim();
  if (fromEnvironment) return resolve(expandHome(fromEnvironment));
  // An editor's working folder is arbitrary, so a relative setting starts at home.
  return resolve(homedir(), expandHome(setting?.trim() || '.lull'));
}

export function logsFolder(folder: string): string {
  return join(folder, 'logs');
}

export function logPath(folder: string, session: string): string {
  return join(logsFolder(folder), `${session}.jsonl`);
}

/** Modes that give nobody but the owner any access. Windows ignores them. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

function expandHome(path: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(homedir(), path.slice(2)) : path;
}
