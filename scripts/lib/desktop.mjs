import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import {
  downloadAndUnzipVSCode,
  resolveCliPathFromVSCodeExecutablePath,
} from '@vscode/test-electron';
import { cacheFolder, cleanEnv } from './profile.mjs';
import { findOnPath, hasScreen, IS_WINDOWS, isProgram, run } from './programs.mjs';
import { meetsEngine, oldestVersion, SetupError } from './script.mjs';

const NO_SCREEN = 'Desktop VS Code needs a screen, and neither DISPLAY nor WAYLAND_DISPLAY is set.';

/** An installed desktop VS Code that is recent enough. */
export async function findDesktop() {
  if (!hasScreen()) throw new SetupError(NO_SCREEN);
  const causes = [];
  const programs = [...findOnPath('code'), ...usualPlaces(), ...findOnPath('code-insiders')];
  for (const program of new Set(programs.filter(isProgram).map((path) => realpathSync(path)))) {
    const executable = applicationOf(program);
    if (!executable) {
      causes.push(`${program} is not part of a desktop VS Code.`);
      continue;
    }
    const version = await versionOf(program);
    if (version && meetsEngine('vscode', version)) {
      return { kind: 'desktop', name: `VS Code ${version}`, command: [program], executable };
    }
    causes.push(version ? `${program} is only version ${version}.` : `${program} does not run.`);
  }
  throw new SetupError(causes.join(' ') || 'Desktop VS Code is not installed.');
}

/** Downloads the oldest VS Code that Lull supports into the cache, unless it is there. */
export async function downloadDesktop() {
  if (!hasScreen()) throw new SetupError(NO_SCREEN);
  const version = oldestVersion('vscode');
  try {
    const executable = await downloadAndUnzipVSCode({ version, cachePath: cacheFolder() });
    const command = [resolveCliPathFromVSCodeExecutablePath(executable)];
    return { kind: 'desktop', name: `VS Code ${version}`, command, executable };
  } catch (error) {
    throw new SetupError(`VS Code could not be downloaded: ${error.message || error.code}`);
  }
}

/** The arguments that open the application on a scratch profile. */
export function desktopArgs(profile) {
  return [
    ...profile.args,
    ...['--new-window', '--skip-welcome', '--skip-release-notes', '--disable-updates'],
    ...(profile.trusted ? ['--disable-workspace-trust'] : []),
    // Electron refuses to start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

function usualPlaces() {
  if (process.platform === 'darwin') {
    const inside = 'Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';
    return [join('/', inside), join(homedir(), inside)];
  }
  if (IS_WINDOWS) {
    const { LOCALAPPDATA = '', ProgramFiles = '' } = process.env;
    const folders = [join(LOCALAPPDATA, 'Programs'), ProgramFiles];
    return folders.map((folder) => join(folder, 'Microsoft VS Code', 'bin', 'code.cmd'));
  }
  return ['/usr/share', '/snap/code/current/usr/share']
    .map((folder) => join(folder, 'code/bin/code'))
    .concat('/opt/visual-studio-code/bin/code');
}

/**
 * The application to which a `code` command belongs. Over SSH, in WSL and in containers, `code`
 * only forwards to a window elsewhere, and has none beside it.
 */
function applicationOf(program) {
  const home = dirname(dirname(program));
  if (process.platform === 'darwin') {
    const names = ['Code', 'Code - Insiders', 'Electron'];
    return names.map((name) => join(home, '../../MacOS', name)).find(isProgram);
  }
  const names = IS_WINDOWS ? ['Code.exe', 'Code - Insiders.exe'] : [basename(program)];
  return names.map((name) => join(home, name)).find(isProgram);
}

async function versionOf(program) {
  // As root, the command answers only if it is given a data folder.
  const command = [program, '--version', '--user-data-dir', join(cacheFolder(), 'version-check')];
  const output = await run(command, { env: cleanEnv() }).catch(() => '');
  return /^\d+\.\d+\.\d+/m.exec(output)?.[0];
}
