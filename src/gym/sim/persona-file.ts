import { existsSync } from 'node:fs';
import { BadInput } from '../../contract/bad-input';
import { readText } from '../../study/file/text';
import { LARGEST_FILE_BYTES, YamlFile } from '../yaml-file';
import { Persona } from './persona';
import { PERSONAS } from './personas';

/** A persona of Lull's by its name, or one from a YAML or JSON file. */
export async function readPersona(choice: string): Promise<Persona> {
  const known = PERSONAS.find(({ name }) => name === choice.toLowerCase());
  if (known) return known;
  if (!existsSync(choice)) {
    const names = PERSONAS.map(({ name }) => name).join(', ');
    throw new BadInput(`There is no persona ${choice}. Give a file, or one of: ${names}.`);
  }
  return new YamlFile(await readText(choice, LARGEST_FILE_BYTES), choice).read(Persona);
}
