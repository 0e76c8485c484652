import { decodeText, MAX_TEXT_BYTES } from './disk';
import type { RunGit } from './run';

/** The most text that one request reads, and that the cache keeps between requests. */
const BUDGET_BYTES = 16 * 1024 * 1024;

/** Reads the text of blobs. An id names its content, so what is cached is never out of date. */
export class Blobs {
  private readonly texts = new Map<string, string | undefined>();
  private cachedBytes = 0;

  constructor(private readonly run: RunGit) {}

  /** A binary, huge or missing blob has no text. */
  async read(ids: readonly (string | undefined)[]): Promise<Map<string, string | undefined>> {
    if (this.cachedBytes > BUDGET_BYTES) {
      this.texts.clear();
      this.cachedBytes = 0;
    }
    const wanted = [...new Set(ids)].filter((id) => id !== undefined);
    const found = new Map(wanted.map((id) => [id, this.texts.get(id)]));
    const missing = await this.affordable(wanted.filter((id) => !this.texts.has(id)));
    if (missing.length === 0) return found;

    for (const [id, bytes] of (await readBlobs(this.run, missing)) ?? []) {
      const text = decodeText(bytes);
      found.set(id, text);
      this.texts.set(id, text);
      this.cachedBytes += bytes.length;
    }
    return found;
  }

  private async affordable(ids: readonly string[]): Promise<string[]> {
    if (ids.length === 0) return [];
    const output = await this.run(['cat-file', '--batch-check'], ids.join('\n') + '\n');
    let leftBytes = BUDGET_BYTES;
    return (output?.toString().split('\n') ?? []).flatMap((line) => {
      const [id = '', type, size] = line.split(' ');
      if (Number(size) > MAX_TEXT_BYTES) this.texts.set(id, undefined);
      if (type !== 'blob' || Number(size) > Math.min(MAX_TEXT_BYTES, leftBytes)) return [];
      leftBytes -= Number(size);
      return [id];
    });
  }
}

/** The bytes of those of the blobs that exist. Undefined if git gives no answer. */
export async function readBlobs(
  run: RunGit,
  ids: readonly string[],
): Promise<Map<string, Buffer> | undefined> {
  const output = await run(['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
  if (!output) return undefined;
  const blobs = new Map<string, Buffer>();
  for (let at = 0; output.includes('\n', at);) {
    const start = output.indexOf('\n', at) + 1;
    const [id = '', , size] = output.toString('latin1', at, start - 1).split(' ');
    at = start;
    if (size === undefined) continue;
    at += Number(size) + 1;
    blobs.set(id, output.subarray(start, at - 1));
  }
  return blobs;
}
