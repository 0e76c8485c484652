import { fetchCodeServer, findCodeServer } from './code-server-install.mjs';
import { downloadDesktop, findDesktop } from './desktop.mjs';
import { oldestVersion, SetupError } from './script.mjs';

export const FOR_PEOPLE = [findDesktop, findCodeServer, fetchCodeServer, downloadDesktop];

/** code-server needs no screen, and so cannot take the keyboard from whoever runs the tests. */
export const FOR_TESTS = [findCodeServer, fetchCodeServer, findDesktop, downloadDesktop];

/**
 * Gives the editor of the first source that has one: `{kind, name, command}`, where `command` is
 * its command line program. One of kind `desktop` has its `executable` too.
 */
export async function findEditor(sources) {
  const causes = new Set();
  for (const source of sources) {
    try {
      return await source();
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      causes.add(`  - ${error.message}`);
    }
  }
  throw new SetupError(`No editor could be had:
${[...causes].join('\n')}

Install one of these, and run the command again:
  - Visual Studio Code ${oldestVersion('vscode')} or later, on a machine with a screen
  - micromamba, mamba or conda, with which code-server is fetched (Linux and macOS)
  - code-server with Code ${oldestVersion('vscode')} or later, on PATH`);
}
