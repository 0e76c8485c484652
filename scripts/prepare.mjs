// npm runs this before it packs, and when it installs Lull from a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { IS_WINDOWS, run } from './lib/programs.mjs';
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
  unlinkTemporaryClone();
});

/**
 * With `--global` and a git URL, npm links the package's place to its temporary clone, unpacks
 * through the link, and deletes the clone. A real folder in the link's place keeps the files.
 */
function unlinkTemporaryClone() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(ROOT).startsWith('git-clone')) return;
  const place = join(prefix, IS_WINDOWS ? '' : 'lib', 'node_modules', 'lull');
  if (!existsSync(place) || realpathSync(place) !== realpathSync(ROOT)) return;
  unlinkSync(place);
  mkdirSync(place);
}
