import { randomInt } from 'node:crypto';
import { readdir, readFile, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { NEW_MEMORY } from '../agent/memory';
import { LOG_VERSION, LogHeader } from '../contract/log-record';
import { SPOOL_FOLDER, type EngineStart, type Session } from '../contract/messages';
import { VERSION } from '../contract/version';
import { logPath } from '../log/data-folder';
import { hashWith } from '../log/identity';
import { LogWriter } from '../log/writer';
import { isAlive } from '../system/processes';
import { disguise } from './disguise';
import { Journal } from './journal';
import type { SharedMemory } from './shared-memory';

export interface JournalPlace {
  start: EngineStart;
  folder: string;
  participant: string;
  salt: string;
  shared: SharedMemory;
  onProblem: (message: string) => void;
  onErased: () => void;
}

/** Begins the session's journal, or takes it over from an engine that died. */
export async function openJournal(
  place: JournalPlace,
): Promise<{ journal: Journal; isRestart: boolean }> {
  const { session, logging } = place.start;
  const path = logPath(place.folder, session.id);
  const recovered = logging ? await Journal.recover(path, place.shared) : null;
  // A bad disk gets one warning, and the log's is the one to give.
  const writer = logging ? writerFor(place, session) : null;
  await place.shared.sync();
  if (!recovered) return { journal: begin(place, session, writer), isRestart: false };
  recovered.writer = writer;
  return { journal: recovered, isRestart: true };
}

const LeftSpool = z.object({
  session: z.object({ id: LogHeader.shape.session, startedAt: z.int(), originMs: z.number() }),
  pid: z.int().positive().nullable(),
  host: z.string(),
  events: z.array(z.looseObject({ pattern: z.string().optional() })),
});

/** Records the answers of windows that died before their engine had confirmed them. */
export async function finishLeftSessions(place: JournalPlace): Promise<void> {
  const folder = join(place.folder, SPOOL_FOLDER);
  const names = await readdir(folder).catch(() => []);
  // One that cannot be finished now stays for the next start.
  for (const name of names.filter((it) => it.endsWith('.json'))) {
    await finish(place, folder, name).catch(() => undefined);
  }
}

async function finish(place: JournalPlace, folder: string, name: string): Promise<void> {
  const spool = LeftSpool.parse(JSON.parse(await readFile(join(folder, name), 'utf8')));
  const owner = /^by-(\d+)\./.exec(name)?.[1] ?? spool.pid;
  if (spool.host !== hostname() || (owner !== null && isAlive(Number(owner)))) return;
  // Of windows that start together, only one can rename it.
  const claimed = join(folder, `by-${process.pid}.${spool.session.id}.json`);
  await rename(join(folder, name), claimed);

  const recovered = await Journal.recover(logPath(place.folder, spool.session.id), place.shared);
  if (recovered)
    recovered.writer = writerFor({ ...place, onErased: () => undefined }, spool.session);
  const journal = recovered ?? begin(place, spool.session, null);
  const hash = (text: string): string => hashWith(place.salt, text);
  for (const fields of spool.events) {
    if (fields.pattern) place.shared.namePattern(hash(fields.pattern), fields.pattern);
    const event = disguise(fields, hash);
    if (journal.isNew(event.seq ?? 0)) journal.record(event);
  }
  const isLogged = journal.flush(true);
  await place.shared.sync();
  // With a log, the lessons can be tried again without counting twice.
  if (isLogged && (!recovered || place.shared.memory !== null)) await rm(claimed);
}

function begin(place: JournalPlace, session: Session, writer: LogWriter | null): Journal {
  const started = {
    type: 'started',
    t: 0,
    at: session.startedAt,
    seed: place.start.experiment?.seed ?? randomInt(2 ** 31),
    settings: place.start.settings,
    memory: place.shared.memory ?? NEW_MEMORY,
  } as const;
  const journal = new Journal(started, place.shared);
  journal.writer = writer;
  journal.record(started);
  journal.flush(false);
  return journal;
}

function writerFor(place: JournalPlace, { id, startedAt }: Session): LogWriter {
  const { start, folder, participant, onProblem, onErased } = place;
  const header: LogHeader = {
    type: 'header',
    format: 'lull-log',
    version: LOG_VERSION,
    session: id,
    participant,
    condition: null,
    simulated: false,
    startedAt,
    lullVersion: VERSION,
    editorVersion: LogHeader.shape.editorVersion.catch(null).parse(start.editor.version),
    platform: process.platform,
    remote: start.editor.remote,
    ...start.experiment?.header,
  };
  return new LogWriter({ path: logPath(folder, id), header, onProblem, onErased });
}
