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

    const output = await this.run(['cat-file', '--batch'], missing.join('\n') + '\n');
    for (let at = 0; output?.includes('\n', at);) {
      const start = output.indexOf('\n', at) + 1;
      const [id = '', , size] = output.toString('latin1', at, start - 1).split(' ');
      at = start;
      if (size === undefined) continue;
      at += Number(size) + 1;
      const text = decodeText(output.subarray(start, at - 1));
      found.set(id, text);
      this.texts.set(id, text);
      this.cachedBytes += Number(size);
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
