// The scripts load this before the dependencies are installed: only Node's own modules here.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { readJson, ROOT, SetupError } from './script.mjs';

export const IS_WINDOWS = process.platform === 'win32';

/** Runs `[program, ...args]` to its end and gives its output. Fails unless it exits with 0. */
export async function run(command, options = {}) {
  const child = start(command, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => (output += text));
  }
  const [code, signal] = await once(child, 'close').catch((error) => {
    throw new SetupError(`Could not run ${command[0]}: ${error.message}`);
  });
  if (code === 0) return output;
  throw new SetupError(`${command.join(' ')} ended with ${code ?? signal}.\n${output}`.trim());
}

/** Runs a command in the checkout, with its output on the console. */
export function runVisibly(command) {
  return run(command, { cwd: ROOT, stdio: 'inherit' });
}

/** Starts `[program, ...args]`. Windows runs a batch file only through its shell. */
export function start([program, ...args], options) {
  if (!IS_WINDOWS || !/\.(cmd|bat)$/i.test(program)) return spawn(program, args, options);
  const line = [program, ...args].map((word) => `"${word}"`).join(' ');
  return spawn(line, { ...options, shell: true });
}

/** The command for an installed package's program. It needs no shell and no PATH. */
export function packageProgram(name, program = name) {
  const manifest = join('node_modules', name, 'package.json');
  const { bin } = readJson(manifest);
  const script = typeof bin === 'string' ? bin : bin[program];
  return [process.execPath, join(ROOT, dirname(manifest), script)];
}

/** Every program on PATH that has one of these names, in the order of the names. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const endings = IS_WINDOWS ? ['.exe', '.cmd', '.bat'] : [''];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .flatMap((path) => endings.map((ending) => path + ending))
    .filter(isProgram);
}

export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function hasScreen() {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}
