import { createReadStream } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

/** The longest real line holds the memory, which is some tens of kilobytes. */
export const MAX_LINE_CHARS = 4 * 1024 * 1024;

/** Small enough that a batch's objects die young, which keeps memory flat and collection cheap. */
export const CHUNK_BYTES = 64 * 1024;

/**
 * A file's lines, in batches, whatever its line ends and whether UTF-8 or UTF-16. A line over
 * `MAX_LINE_CHARS` comes cut to a little over that length.
 */
export async function* readLines(
  path: string,
  onBytes?: (count: number) => void,
): AsyncGenerator<string[]> {
  let decode: ((bytes: Buffer) => string) | undefined;
  let unfinished = '';
  let endedInReturn = false;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    onBytes?.((chunk as Buffer).length);
    decode ??= decoderFor(chunk as Buffer);
    let text = decode(chunk as Buffer);
    // The two halves of a CRLF may come in different chunks.
    if (endedInReturn && text.startsWith('\n')) text = text.slice(1);
    endedInReturn = text.endsWith('\r');

    const lines = text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
    lines[0] = unfinished.length > MAX_LINE_CHARS ? unfinished : unfinished + (lines[0] ?? '');
    unfinished = lines.pop() ?? '';
    if (lines.length > 0) yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}

/** Goes by the BOM, or else by the zero byte that UTF-16 gives an ASCII character. */
function decoderFor([first, second]: Buffer): (bytes: Buffer) => string {
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
    const decoder = new TextDecoder('utf-16be');
    return (bytes) => decoder.decode(bytes, { stream: true });
  }
  const isUtf16 = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const decoder = new StringDecoder(isUtf16 ? 'utf16le' : 'utf8');
  return (bytes) => decoder.write(bytes);
}
