import { readdir, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf } from '../contract/bad-input';
import { LOGS_FOLDER } from '../contract/data-folder';
import { SPOOL_FOLDER } from '../contract/messages';
import { shadowsFolder } from '../log/data-folder';
import { causeOf } from '../log/system-error';
import { homesIn, removeUnlessInUse } from '../tools/shadow';

/** A path below the data folder, a step at a time. */
type Steps = readonly (string | RegExp)[];

interface Part {
  holds: string;
  files: readonly Steps[];
}

const SESSION = /\d{8}T\d{6}-[0-9a-f]{8}\.jsonl?(?:\.\w+)?$/;
const DAY = /^\d{4}-\d\d?-\d\d?$/;
const PROJECT = /^[0-9a-f]{32}$/;
/** A write that was cut short leaves a draft, with a suffix. */
const HASHED = /^[0-9a-f]{16,64}\.jsonl?(?:\.\d+)?$/;

/** The data folder may hold the user's own things too, so only files with Lull's names count. */
export const PARTS = {
  logs: {
    holds: "The sessions' logs",
    files: [
      [LOGS_FOLDER, SESSION],
      [SPOOL_FOLDER, SESSION],
    ],
  },
  code: {
    holds: "Copies of projects, what slow jobs found in them, and a model's notes",
    files: [
      ['sleep', PROJECT, /^(?:results|[\w-]+\.checkpoint)\.json(?:\.\d+)?$/],
      ['notes', HASHED],
    ],
  },
  learning: {
    holds: 'What Lull has learned, and its depth rules',
    files: [['state', /^memory\.json(?:\.\d+(?:\.damaged)?)?$/]],
  },
  approvals: { holds: 'Approved test commands', files: [['approvals', HASHED]] },
  records: {
    holds: "The participant id and salt, the day's use, finished jobs and saved model answers",
    files: [
      [/^identity\.json(?:\.[0-9a-f]{8}\.\w+)*$/],
      ['state', 'model-use', DAY],
      ['sleep', 'use', DAY],
      ['sleep', PROJECT, /^editor\.json(?:\.\d+)?$/],
      ['presence', SESSION],
      ['unfinished', HASHED],
    ],
  },
} satisfies Record<string, Part>;
export type PartName = keyof typeof PARTS;

/** The files of a part, in which a project's copy counts as one. */
export async function countPart(data: string, part: PartName): Promise<number> {
  const copies = part === 'code' ? await homesIn(shadowsFolder(data)) : [];
  return copies.length + (await filesOf(data, part)).length;
}

/**
 * Erases all that it can, and gives a sentence on each thing that is left. The top folders stay, as
 * open windows watch them and write in them.
 */
export async function erasePart(data: string, part: PartName): Promise<string[]> {
  const left: string[] = [];
  const failed = (path: string) => (error: unknown) => {
    left.push(`${path} could not be erased: ${causeOf(error)}.`);
  };
  for (const home of part === 'code' ? await homesIn(shadowsFolder(data)) : []) {
    if ((await removeUnlessInUse(home).catch(failed(home.path))) !== false) continue;
    left.push(`A job is at work in ${home.path}. Erase again once it has stopped.`);
  }
  for (const path of await filesOf(data, part)) await rm(path, { force: true }).catch(failed(path));
  // Their names are hashes of the projects' paths. One that still holds a file stays.
  const projects = part === 'records' ? await find(data, ['sleep', PROJECT]) : [];
  for (const path of projects) await rmdir(path).catch(() => undefined);
  return left;
}

async function filesOf(data: string, part: PartName): Promise<string[]> {
  return (await Promise.all(PARTS[part].files.map((it) => find(data, it)))).flat();
}

async function find(path: string, [step, ...rest]: Steps): Promise<string[]> {
  if (step === undefined) return [path];
  const names = await readdir(path).catch((error: unknown) => {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error))) return [];
    throw error;
  });
  const matching = names.filter((it) => (typeof step === 'string' ? it === step : step.test(it)));
  return (await Promise.all(matching.map((it) => find(join(path, it), rest)))).flat();
}
