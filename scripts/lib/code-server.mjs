import { pathToFileURL } from 'node:url';
import { startGroup } from './process-group.mjs';
import { SetupError } from './script.mjs';

// It takes about two seconds on an idle machine.
const START_LIMIT_MS = 120_000;

/**
 * Serves the editor on a free loopback port, and gives its process group with its `origin`.
 * `password: null` lets anyone on this machine in. `project` opens at the bare address.
 */
export async function serve(editor, profile, { password, project, args = [] }) {
  const group = startGroup(
    [
      ...editor.command,
      ...profile.args,
      ...['--bind-addr', '127.0.0.1:0', '--auth', password === null ? 'none' : 'password'],
      ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
      '--ignore-last-opened',
      ...(profile.trusted ? ['--disable-workspace-trust'] : []),
      ...args,
      ...(project ? [project] : []),
    ],
    { ...profile.serverEnv, ...(password === null ? {} : { PASSWORD: password }) },
  );
  const match = await group.waitForOutput(/listening on (http:\/\/[\d.]+:\d+)\//, START_LIMIT_MS);
  if (match) return { ...group, origin: match[1] };
  await group.stop();
  throw new SetupError(`code-server did not start.\n${group.output()}`);
}

/**
 * The address of a window on a folder or a workspace file. `payload` maps the workbench's start-up
 * options, such as `openFile`, to paths.
 */
export function windowUrl(origin, target, payload = {}) {
  const url = new URL(origin);
  const path = decodeURIComponent(pathToFileURL(target).pathname);
  url.searchParams.set(target.endsWith('.code-workspace') ? 'workspace' : 'folder', path);
  const entries = Object.entries(payload).map(([option, file]) => [
    option,
    `vscode-remote://${url.host}${pathToFileURL(file).pathname}`,
  ]);
  if (entries.length > 0) url.searchParams.set('payload', JSON.stringify(entries));
  // A query may hold these two as they are, and the printed address is easier to read.
  return url.href.replace(/%2F|%3A/g, decodeURIComponent);
}
