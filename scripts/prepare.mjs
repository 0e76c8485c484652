// npm runs this before it packs, and when it installs Lull from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './lib/programs.mjs';
import { ROOT, runScript } from './lib/script.mjs';

// The npm that runs this hands its own options down, and these would stop the install.
const HERE = ['--include=dev', '--global=false', '--location=project', '--dry-run=false'];

// It prints only a failure, since scripts read the tarball's name from the output of `npm pack`.
await runScript(async () => {
  // What follows `npm ci` builds for itself.
  if (process.env.npm_command === 'ci') return;
  if (!existsSync(join(ROOT, 'node_modules', 'esbuild'))) {
    const npm = [process.execPath, process.env.npm_execpath];
    await run([...npm, 'ci', ...HERE, '--no-audit', '--no-fund'], { cwd: ROOT });
  }
  await run([process.execPath, 'esbuild.js'], { cwd: ROOT });
});
