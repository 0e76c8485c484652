import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import { serve, windowUrl } from './code-server.mjs';
import { createDemo } from './demo.mjs';
import { desktopArgs } from './desktop.mjs';
import { findEditor, FOR_PEOPLE } from './find-editor.mjs';
import { startGroup } from './process-group.mjs';
import { createProfile, createScratch, installExtensions } from './profile.mjs';
import { findOnPath, hasScreen, IS_WINDOWS, start } from './programs.mjs';
import { SetupError } from './script.mjs';

const PASSWORD_BYTES = 12;

/** Opens an editor with this package on a scratch copy of the demo, and waits until it ends. */
export async function openDemo(vsix) {
  const editor = await findEditor(FOR_PEOPLE);
  const scratch = createScratch();
  const project = join(scratch, 'bookshop');
  const file = await createDemo(project);
  // npm has changed the current folder; INIT_CWD is the one in which it was called.
  const dataFolder = process.env.LULL_HOME
    ? resolve(process.env.INIT_CWD ?? '.', process.env.LULL_HOME)
    : join(scratch, 'data');
  const profile = createProfile(scratch, { env: { LULL_HOME: dataFolder } });
  await installExtensions(editor, profile, [vsix]);

  console.log(`
Editor    ${editor.name}
Project   ${project}
Profile   ${profile.folder}
Data      ${dataFolder}`);
  const open = editor.kind === 'desktop' ? openDesktop : openInBrowser;
  const group = await open(editor, profile, project, file);
  console.log("\nThe project's README.md says what to try.");
  console.log('Press Ctrl+C to stop. The folders above are kept.');
  await waitForEnd(group);
}

function openDesktop(editor, profile, project, file) {
  return startGroup([editor.executable, ...desktopArgs(profile), project, file], profile.env);
}

async function openInBrowser(editor, profile, project, file) {
  const password = randomBytes(PASSWORD_BYTES).toString('hex');
  const server = await serve(editor, profile, { password, project });
  const url = windowUrl(server.origin, project, { openFile: file });
  console.log(`\nOpen      ${url}\nPassword  ${password}`);
  openBrowser(url);
  return server;
}

/** The address is printed too, so it does no harm if this fails. */
function openBrowser(url) {
  const opener = IS_WINDOWS
    ? ['rundll32', 'url.dll,FileProtocolHandler']
    : findOnPath(process.platform === 'darwin' ? 'open' : 'xdg-open').slice(0, 1);
  if (opener.length === 0 || !hasScreen()) return;
  start([...opener, url], { detached: true, stdio: 'ignore' })
    .on('error', () => console.log('No browser could be started: open the address yourself.'))
    .unref();
}

async function waitForEnd(group) {
  const interrupted = new Promise((done) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => done(0));
  });
  const status = await Promise.race([interrupted, group.ended]);
  await group.stop();
  if (status !== 0) throw new SetupError(`The editor ended with ${status}.\n${group.output()}`);
}
