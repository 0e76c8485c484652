import type { Page } from 'playwright-core';
import type { Probe } from './probe';
import { until } from './until';

type Runs = typeof globalThis & { lastRun?: { exitCode: number | null } };

/** Types a command into the terminal, waits for its end, and gives its exit code. */
export async function runInTerminal(page: Page, probe: Probe, command: string) {
  await probe.evaluate(({ window, workspace }) => {
    const cwd = workspace.workspaceFolders?.[0]?.uri;
    (window.activeTerminal ?? window.createTerminal({ cwd })).show();
  });
  // Without shell integration the editor reports no run.
  await until('shell integration', () =>
    probe.evaluate(({ window }) => window.activeTerminal?.shellIntegration !== undefined),
  );
  await page.locator('.terminal-wrapper.active .xterm-helper-textarea:focus').waitFor({
    state: 'attached',
  });
  await probe.evaluate(({ window }) => {
    (globalThis as Runs).lastRun = undefined;
    const terminal = window.activeTerminal;
    const listener = window.onDidEndTerminalShellExecution((event) => {
      if (event.terminal !== terminal || event.execution.commandLine.value === '') return;
      (globalThis as Runs).lastRun = { exitCode: event.exitCode ?? null };
      listener.dispose();
    });
  });
  await page.keyboard.type(command);
  await page.keyboard.press('Enter');
  const { exitCode } = await until(`"${command}" to end`, () =>
    probe.evaluate(() => (globalThis as Runs).lastRun),
  );
  return exitCode;
}
