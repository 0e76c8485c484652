import { expect, test } from 'vitest';
import { classOf, isBalanced } from '../../../src/editor/senses/edit-shape';

test.each([
  ['word', ['a', 'é', '字', '7', '_', '$']],
  ['space', [' ', '\t']],
  ['newline', [undefined]],
  ['opener', ['(', '[', '{']],
  ['closer', [')', ']', '}']],
  ['terminator', [';']],
  ['other', ['.', '"', '😀']],
])('characters are classed as %s', (name, characters) => {
  expect(new Set(characters.map(classOf))).toEqual(new Set([name]));
});

test.each([
  ['', true],
  ['if (a[0]) {', true],
  ['f(a, g(b)', false],
  ['f(a]', false],
])('whether the brackets of "%s" pair up is %s', (line, balanced) => {
  expect(isBalanced(line)).toBe(balanced);
});
