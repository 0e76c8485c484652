import { chromium, type Browser } from 'playwright-core';
import { findOnPath } from '../../../scripts/lib/programs.mjs';

const ARGS = [
  '--disable-gpu',
  '--disable-quic',
  // The tests reach nothing but their own server.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

/** Starts the browser named by LULL_CHROMIUM, else one on PATH, else Chrome or Edge. */
export async function launchChromium(): Promise<Browser> {
  const named = process.env.LULL_CHROMIUM;
  const onPath = findOnPath('chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge');
  const candidates = named
    ? [{ executablePath: named }]
    : [
        ...onPath.map((executablePath: string) => ({ executablePath })),
        { channel: 'chrome' },
        { channel: 'msedge' },
      ];
  const causes = [];
  for (const candidate of candidates) {
    try {
      return await chromium.launch({ ...candidate, args: ARGS });
    } catch (error) {
      causes.push(`  - ${(error as Error).message.split('\n')[0]}`);
    }
  }
  throw new Error(
    `No browser could be started:\n${causes.join('\n')}\n` +
      'Install Chromium, Chrome or Edge, or set LULL_CHROMIUM to the path of one.',
  );
}
