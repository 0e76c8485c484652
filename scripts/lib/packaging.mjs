import { join } from 'node:path';
import { packageProgram, runVisibly } from './programs.mjs';
import { ROOT } from './script.mjs';

export const VSIX = join(ROOT, 'lull.vsix');

/** Builds dist/ and packs what .vscodeignore lets through into lull.vsix. */
export async function buildPackage() {
  await runVisibly([process.execPath, 'esbuild.js']);
  await runVisibly([
    ...packageProgram('@vscode/vsce', 'vsce'),
    'package',
    // esbuild has bundled them.
    '--no-dependencies',
    // There is no repository address to which the README's links could be rewritten.
    '--allow-missing-repository',
    '--no-rewrite-relative-links',
    '--out',
    VSIX,
  ]);
}
