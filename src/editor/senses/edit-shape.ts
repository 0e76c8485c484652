import type { CharacterClass } from '../../contract/activity';

/** A minified line is not read through on every keystroke. */
const LONGEST_LINE = 1000;

/** The class of the character before the cursor. At the start of a line that is the line break. */
export function classOf(character: string | undefined): CharacterClass {
  if (character === undefined) return 'newline';
  if (/[\p{L}\p{N}_$]/u.test(character)) return 'word';
  if (/\s/.test(character)) return 'space';
  if ('([{'.includes(character)) return 'opener';
  if (')]}'.includes(character)) return 'closer';
  return character === ';' ? 'terminator' : 'other';
}

/** Whether the line's round and square brackets pair up. */
export function isBalanced(line: string): boolean {
  let round = 0;
  let square = 0;
  for (const character of line.slice(0, LONGEST_LINE)) {
    if (character === '(') round++;
    else if (character === ')') round--;
    else if (character === '[') square++;
    else if (character === ']') square--;
  }
  return round === 0 && square === 0;
}
