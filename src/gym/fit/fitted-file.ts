import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Document, isMap, isScalar, isSeq, visit } from 'yaml';
import { BadInput, codeOf } from '../../contract/bad-input';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../../log/data-folder';
import type { FittedPersona } from './fit';
import { describeValidation } from './fitted';

const FIRST_LINE = 'A persona that `lull gym fit` estimated.';

/** The persona as YAML, with the origin of each parameter beside it. */
export function personaText(persona: FittedPersona): string {
  const { estimated, defaults } = persona.fitted;
  const document = new Document(persona);
  document.commentBefore = ` ${FIRST_LINE}\n If you change a parameter, remove \`fitted\`: its index no longer holds.`;
  for (const name of [...Object.keys(estimated), ...defaults]) {
    const node = document.getIn(name.split('.'), true);
    if (!isScalar(node) && !isMap(node)) continue;
    if (isMap(node)) node.flow = true;
    node.comment = name in estimated ? ` fitted, n = ${estimated[name] ?? 0}` : ' default';
  }
  visit(document, (_, node) => {
    if (isSeq(node)) node.flow = true;
  });
  return document.toString({ lineWidth: 100 });
}

/** Only an earlier fit is written over, so that a slip cannot cost a log or a handmade persona. */
export async function refuseToReplace(path: string): Promise<void> {
  const earlier = await readFile(path, 'latin1').catch((error: unknown) => {
    const code = codeOf(error);
    if (code === 'ENOENT') return '';
    throw code === 'EISDIR' ? new BadInput(`${path} is a folder. Name a YAML file.`) : error;
  });
  if (earlier !== '' && !earlier.startsWith(`# ${FIRST_LINE}`)) {
    throw new BadInput(`${path} exists, and is not an earlier fit. Name another file.`);
  }
}

export async function writePersona(path: string, persona: FittedPersona): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  await writeFile(path, personaText(persona), { mode: PRIVATE_FILE });
}

/** Which parameters were fitted, which were not, and how far the result can be believed. */
export function describeFit(persona: FittedPersona): string {
  const { estimated, defaults } = persona.fitted;
  const document = new Document(persona);
  const rows = Object.entries(estimated).map(([name, n]) => {
    const value = JSON.stringify(document.getIn(name.split('.')));
    const shown = value.replace(/[{}"]/g, '').replaceAll(':', ' ').replaceAll(',', ', ');
    return `  ${name.padEnd(30)}${shown.padEnd(30)}n = ${n}`;
  });
  const sections = [...new Set(defaults.map((name) => name.split('.')[0] ?? name))];
  const kept = sections.map((section) => {
    const own = defaults.filter((name) => name.startsWith(`${section}.`));
    const names = own.map((name) => name.slice(section.length + 1)).join(', ');
    return `  ${section.padEnd(12)}${names || 'all'}`;
  });
  const verdict = `Simulated user: ${describeValidation(persona.fitted)}.`;
  return ['Fitted', ...rows, '', 'Kept as defaults', ...kept, '', verdict].join('\n');
}
