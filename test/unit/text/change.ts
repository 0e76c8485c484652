/** A change from one line and character to another. */
export function change(from: [number, number], to: [number, number], text: string) {
  const at = ([line, character]: [number, number]) => ({ line, character });
  return { range: { start: at(from), end: at(to) }, text };
}
