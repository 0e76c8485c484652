import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRepository, writeFiles } from './project.mjs';
import { readJson, ROOT } from './script.mjs';

const DEMO = join('examples', 'demo');
const DAY_MS = 24 * 60 * 60 * 1000;

/** They gain each message in the same commit, which makes them companions. */
const LOCALES = ['locales/en.json', 'locales/de.json'];

const FIRST_FILE = 'src/cart.ts';

/** The uncommitted work. `subtotl` is the error left behind, on a line short enough for a hint. */
const UNFINISHED = `
export function totalCents(cart: Cart): number {
  const subtotal = subtotalCents(cart);
  const discount = percentOf(subtotal, cart.discountPercent);
  const shipping = shippingCents(cart.zone, weightGrams(cart));
  return subtotl - discount + shipping;
}
`;
const UNFINISHED_IMPORTS = `import { percentOf } from './money.js';
import { shippingCents } from './shipping.js';
`;

/** Copies the demo into a new git repository, and gives the path of the file to open first. */
export async function createDemo(folder) {
  cpSync(join(ROOT, DEMO), folder, { recursive: true });
  await createRepository(folder, history());
  const committed = readFileSync(join(folder, FIRST_FILE), 'utf8');
  const newline = committed.includes('\r\n') ? '\r\n' : '\n';
  const text = (UNFINISHED_IMPORTS + committed + UNFINISHED).replace(/\r?\n/g, newline);
  writeFiles(folder, { [FIRST_FILE]: text });
  return join(folder, FIRST_FILE);
}

/** One commit a day, up to yesterday. */
function history() {
  const keys = Object.keys(readJson(DEMO, LOCALES[0]));
  return keys.map((key, index) => ({
    message: index === 0 ? 'Start the checkout' : `Add the "${key}" message`,
    files: Object.fromEntries(LOCALES.map((name) => [name, localeWith(name, index + 1)])),
    date: new Date(Date.now() - (keys.length - index) * DAY_MS),
  }));
}

function localeWith(name, count) {
  const messages = Object.entries(readJson(DEMO, name)).slice(0, count);
  return `${JSON.stringify(Object.fromEntries(messages), null, 2)}\n`;
}
