import { readFile, stat } from 'node:fs/promises';
import { BadInput } from '../../contract/bad-input';
import { causeOf } from '../../log/system-error';

/** The text in bytes of UTF-8, UTF-16 or Windows-1252, with LF line ends and no byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  return text.replaceAll('\ufeff', '').replaceAll('\u001a', '').replace(/\r\n?/g, '\n');
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, the first character tells: it is ASCII in the files that are read here.
  if (bytes[0] === 0) return 'utf-16be';
  return bytes[1] === 0 ? 'utf-16le' : 'utf-8';
}

export function sizeInWords(bytes: number): string {
  const megabytes = bytes / 1024 ** 2;
  return megabytes >= 1 ? `${Number(megabytes.toFixed(1))} MB` : `${Math.ceil(bytes / 1024)} KB`;
}

/** Refuses what is too large, or is no plain file, before any of it is read. */
export async function readBytes(path: string, mostBytes: number): Promise<Buffer> {
  const fail = (error: unknown): never => {
    throw new BadInput(`Cannot read ${path}: ${causeOf(error)}.`);
  };
  const stats = await stat(path).catch(fail);
  if (!stats.isFile()) throw new BadInput(`${path} is not a file.`);
  if (stats.size > mostBytes) {
    throw new BadInput(
      `${path} is too large: ${sizeInWords(stats.size)}, and the limit is ${sizeInWords(mostBytes)}.`,
    );
  }
  return readFile(path).catch(fail);
}

export async function readText(path: string, mostBytes: number): Promise<string> {
  const text = decodeText(await readBytes(path, mostBytes));
  if (text.includes('\0'))
    throw new BadInput(`${path} is not text. Save it as plain text in UTF-8.`);
  return text;
}
