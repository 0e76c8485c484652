const TOKENS = [
  ...[
    'null',
    'true',
    '[]',
    '{}',
    '""',
    '-1',
    '0',
    '1e999',
    '9007199254740993',
    '0.5',
    '"__proto__"',
  ],
  ...[
    '__proto__',
    'constructor',
    '"constructor"',
    '&a [*a]',
    '*a',
    '!!binary x',
    '../x',
    'C:\\x',
    '"\\ud800"',
  ],
  ...[
    '\0',
    '\r',
    '\n',
    '\t',
    '"',
    "'",
    ',',
    ':',
    '{',
    '[',
    '\ufeff',
    '\u2028',
    '```',
    '99999999 h',
  ],
];

/** The sample with one to three faults: in its bytes, its words or its lines. */
export function mutant(sample, random) {
  const pick = (items) => items[random.below(items.length)];
  let text = Buffer.from(sample).toString('latin1');
  for (let faults = 1 + random.below(3); faults > 0; faults--) {
    const at = random.below(text.length + 1);
    const around = (added, dropped = 0) => text.slice(0, at) + added + text.slice(at + dropped);
    const token = Buffer.from(pick(TOKENS)).toString('latin1');
    const swap = (pattern, added) => {
      const found = pick([...text.matchAll(pattern)]);
      return found
        ? text.slice(0, found.index) + added + text.slice(found.index + found[0].length)
        : text;
    };
    text = pick([
      () => text.slice(0, at),
      () => around(String.fromCharCode(random.below(256)), 1),
      () => around('', random.below(40)),
      () => around(token),
      () => swap(/"[^"\n]*"|[\w.-]+/g, token),
      () => swap(/(?<=: ?)(?:"[^"\n]*"|[^,}\n]+)/g, token),
      () => swap(/^.*\n/gm, `${pick(text.split('\n'))}\n`),
    ])();
  }
  return Buffer.from(text, 'latin1');
}

const fill = (unit, size) => unit.repeat(Math.max(0, size) / unit.length);
const numbered = (line, size) =>
  Array.from({ length: size / line(99999).length }, (_, at) => line(at % 99999)).join('');

/** Files of about `size` bytes that cost a careless reader the most memory, stack or time. */
export const SHAPES = {
  'deep lists': (size) => fill('[', size / 2) + fill(']', size / 2),
  'deep objects': (size) => `${fill('{"a":', size * 0.8)}1${'}'.repeat((size * 0.8) / 5)}`,
  'deep YAML': (size) => fill('- ', size),
  'many keys': (size) => numbered((at) => `k${at}: 1\n`, size),
  'many objects': (size) => `[${fill('{},', size)}{}]`,
  'many steps': (size) => `{"steps":[${fill('1,', size)}1]}`,
  'many rows': (size) => `a,b\n${fill('1,2\n', size)}`,
  'many cells': (size) => `a,b${fill(',', size)}`,
  'many blank lines': (size, sample) => sample + fill('\n', size),
  'many samples': (size, sample) => fill(sample, size),
  'long space': (size) => `\`\`\`${fill(' ', size)}x`,
  'long word': (size, sample) => sample.replace(/(?<=: ?"?)\w/, fill('a', size - sample.length)),
  aliases: () =>
    numbered((at) => `k${at + 1}: &k${at + 1} [${`*k${at},`.repeat(9)}]\n`, 3000).replace(
      /\*k0/g,
      'x',
    ),
};
