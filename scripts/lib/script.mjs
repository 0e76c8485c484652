// The scripts load this before the dependencies are installed: only Node's own modules here.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');

/** A failure whose message says what to do, and is shown with no stack trace. */
export class SetupError extends Error {}

/** Runs a script's body, and turns a SetupError into a message and exit status 1. */
export async function runScript(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}

/** Reads a JSON file of the checkout. */
export function readJson(...path) {
  return JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));
}

/** Whether a version meets the lower bound that package.json gives for `node` or `vscode`. */
export function meetsEngine(engine, version) {
  return version.localeCompare(oldestVersion(engine), 'en', { numeric: true }) >= 0;
}

export function oldestVersion(engine) {
  return readJson('package.json').engines[engine].replace(/^\D+/, '');
}
