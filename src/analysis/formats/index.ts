import { BadInput } from '../../contract/bad-input';
import { csv } from './csv';
import type { Format } from './format';
import { jsonl } from './jsonl';

export const FORMATS: Format[] = [csv, jsonl];

export function formatNamed(name: string): Format {
  const format = FORMATS.find((it) => it.name === name.toLowerCase());
  if (format) return format;
  const known = FORMATS.map((it) => it.name).join(', ');
  throw new BadInput(`There is no format "${name}". Choose one of: ${known}.`);
}
