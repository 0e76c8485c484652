import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { findEditor, FOR_TESTS } from '../../../scripts/lib/find-editor.mjs';
import { createProfile, createScratch } from '../../../scripts/lib/profile.mjs';
import { ROOT } from '../../../scripts/lib/script.mjs';
import type { HostReport } from '../../host/run';
import { removeScratch } from './launch';
import { childrenOf } from './processes';
import { RESULTS_FOLDER, saveScreenshot } from './screenshots';
import { TEST_SETTINGS } from './settings';
import { until } from './until';
import { startInBrowser, type FoundEditor, type Profile } from './workbench';
import { createWorkspace, type WorkspaceOptions } from './workspace';

// Inside the checkout, so that the suite gets the same `vscode` object as the extension.
const BUNDLE = join(RESULTS_FOLDER, 'host', 'run.js');

// Each case has a limit of its own. This one is for a host that hangs or dies.
const SUITE_LIMIT_MS = 15 * 60_000;

/**
 * Runs test/host/run.ts inside an editor that has the checkout as its extension under development.
 * A failure of the run as a whole comes back as `error`, beside the results that there are.
 */
export async function runHostSuite(options: WorkspaceOptions) {
  if (!existsSync(join(ROOT, 'dist', 'extension.js')))
    throw new Error('Run "npm run build" first.');
  await build({
    entryPoints: [join(ROOT, 'test', 'host', 'run.ts')],
    outfile: BUNDLE,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  const editor = await findEditor(FOR_TESTS);
  const scratch = createScratch();
  const reportFile = join(scratch, 'report.json');
  const report = (): HostReport =>
    existsSync(reportFile) ? JSON.parse(readFileSync(reportFile, 'utf8')) : {};
  try {
    const { target } = await createWorkspace(scratch, options);
    const env = { LULL_HOME: join(scratch, 'data'), LULL_HOST_REPORT: reportFile };
    const profile = createProfile(scratch, { settings: TEST_SETTINGS, env });
    if (editor.kind === 'desktop') await runOnDesktop(editor, profile, target);
    else await runInBrowser(editor, profile, target, () => existsSync(reportFile));
    return { report: report(), error: undefined };
  } catch (error) {
    return { report: report(), error };
  } finally {
    removeScratch(scratch);
  }
}

async function runInBrowser(
  editor: FoundEditor,
  profile: Profile,
  target: string,
  hasBegun: () => boolean,
) {
  const payload = { extensionDevelopmentPath: ROOT, extensionTestsPath: BUNDLE };
  const workbench = await startInBrowser(editor, profile, target, payload);
  const output: string[] = [];
  let exit: { status: number } | undefined;
  try {
    await workbench.context.exposeFunction('codeAutomationLog', (type: string, args: unknown[]) => {
      if (type === 'error') output.push(args.join(' '));
    });
    await workbench.context.exposeFunction('codeAutomationExit', (status: number) => {
      exit = { status };
    });
    await workbench.openPage();
    await until('the suite to begin', () => exit ?? hasBegun());
    const { status } = await until('the suite to end', () => exit, SUITE_LIMIT_MS);
    if (status !== 0) throw new Error(`The suite ended with status ${status}.`);
  } catch (error) {
    const [page] = workbench.context.pages();
    if (page) output.push(await saveScreenshot(page, 'failed-in-host').catch(String));
    throw new Error([(error as Error).message, ...output].join('\n'), { cause: error });
  } finally {
    await workbench.close();
  }
}

async function runOnDesktop(editor: FoundEditor, profile: Profile, target: string) {
  // runTests adds to this process's variables, so those that the profile leaves out are unset.
  const unset = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  const running = runTests({
    vscodeExecutablePath: editor.executable,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: BUNDLE,
    extensionTestsEnv: { ...unset, ...profile.env },
    launchArgs: [
      target,
      `--user-data-dir=${profile.folder}`,
      `--extensions-dir=${profile.extensions}`,
    ],
  });
  if ((await Promise.race([running, delay(SUITE_LIMIT_MS, 'late', { ref: false })])) !== 'late') {
    return;
  }
  for (const { pid, commandLine } of await childrenOf(process.pid)) {
    if (commandLine.includes(profile.folder)) process.kill(pid);
  }
  throw new Error(`Waited ${SUITE_LIMIT_MS / 1000} s for the suite to end.`);
}
