import { mkdtempSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { IS_WINDOWS, run } from './programs.mjs';
import { writeFiles } from './project.mjs';

/** No welcome page, no chat panel, and nothing fetched in the background. */
const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  // The browser's default differs from the desktop's.
  'files.autoSave': 'off',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'update.mode': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

// These would hand the command to a running window, move the server off its loopback port,
// replace its password, or point `npm` in the editor's terminal at this checkout.
const FOREIGN_VARIABLE = /^(VSCODE_|ELECTRON_|CODE_SERVER_|npm_|(PORT|(HASHED_)?PASSWORD)$)/;

/** Creates an editor profile that shares nothing with the user's own. */
export function createProfile(scratch, { settings = {}, env = {}, trusted = true } = {}) {
  const folder = join(scratch, 'profile');
  const extensions = join(folder, 'extensions');
  const text = JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2);
  writeFiles(folder, { 'User/settings.json': text });
  const desktopEnv = { ...cleanEnv(), ...env };
  return {
    folder,
    extensions,
    trusted,
    args: ['--user-data-dir', folder, '--extensions-dir', extensions],
    env: desktopEnv,
    serverEnv: {
      ...desktopEnv,
      XDG_CONFIG_HOME: join(folder, 'config'),
      XDG_DATA_HOME: join(folder, 'share'),
      EXTENSIONS_GALLERY: '{}',
    },
  };
}

export async function installExtensions(editor, profile, packages) {
  const args = packages.flatMap((path) => ['--install-extension', path]);
  const env = editor.kind === 'desktop' ? profile.env : profile.serverEnv;
  await run([...editor.command, ...profile.args, ...args], { env });
}

/** A new temporary folder. Its name is short because the editor puts sockets below it. */
export function createScratch() {
  // Git reports real paths, and the temporary folder is often reached through a link.
  return realpathSync.native(mkdtempSync(join(tmpdir(), 'lull-')));
}

/** Where fetched editors are kept. */
export function cacheFolder() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME) return join(XDG_CACHE_HOME, 'lull');
  if (IS_WINDOWS && LOCALAPPDATA) return join(LOCALAPPDATA, 'lull', 'Cache');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'lull');
}

export function cleanEnv() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !FOREIGN_VARIABLE.test(name)),
  );
}
