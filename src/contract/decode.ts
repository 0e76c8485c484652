/** The text of a file that a person saved: UTF-8, UTF-16 or Windows-1252. Undefined if it is binary. */
export function decodeFile(bytes: Uint8Array): string | undefined {
  const start = bytes.subarray(0, 400);
  const zeros = (parity: number): number =>
    start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  let encoding = 'utf-8';
  // Without its mark, UTF-16 shows in the zero half of each ASCII character.
  if ((start[0] === 0xff && start[1] === 0xfe) || zeros(1) > start.length / 3)
    encoding = 'utf-16le';
  if ((start[0] === 0xfe && start[1] === 0xff) || zeros(0) > start.length / 3)
    encoding = 'utf-16be';

  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // What Excel writes on Windows.
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  if (text.includes('\0')) return undefined;
  // Joined files keep their marks, and old Windows tools end a file with Ctrl+Z.
  return text.replaceAll('\ufeff', '').replaceAll('\u001a', '');
}
