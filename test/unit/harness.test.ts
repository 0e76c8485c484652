import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildPrograms } from '../harness/build.mjs';
import { fuzz } from '../harness/fuzz.mjs';
import { FAKE_GIT, workAmongTraps } from '../harness/restricted';
import { kills, relay, storm, withJumps } from '../harness/scenarios.mjs';
import { Trial } from '../harness/trial.mjs';

/** The harness tells a hang by itself, with its cause. */
const timeout = 400_000;
const programs = mkdtempSync(join(tmpdir(), 'lull-programs-'));

beforeAll(() => buildPrograms(programs));
afterAll(() => rmSync(programs, { recursive: true }));

describe.skipIf(process.platform === 'win32')('with real processes', { timeout }, () => {
  test('nothing is lost or doubled by kills of four windows, a storm and a jumping clock', async () => {
    const both = (trial: Trial) => Promise.all([kills(6, 3)(trial), storm(1000)(trial)]);
    const found = await new Trial(programs, 1).run(withJumps(both));
    expect(found.faults).toEqual([]);
    expect(found.engineKills + found.windowKills).toBe(7);
    expect(Math.min(found.outcomes, found.consents, found.answers)).toBeGreaterThan(0);
  });

  test('an engine ends by itself when its window is killed', async () => {
    const found = await new Trial(programs, 1).run(async (trial: Trial) => {
      const window = trial.open();
      await window.says('answered');
      await window.killAlone();
    });
    expect(found).toMatchObject({ faults: [], windowKills: 1 });
  });

  test('answers outlast their window, and the window that was finishing them', async () => {
    const found = await new Trial(programs, 1).run(relay);
    expect(found.faults).toEqual([]);
    expect(found.rules).toBeGreaterThan(0);
  });

  test.each([
    ['a.ts', 'tsserver'],
    ['b.py', 'checker'],
  ] as const)(
    'in Restricted Mode %s gets none of what runs and is sent when trusted',
    async (file, checker) => {
      writeFileSync(join(programs, 'git'), FAKE_GIT, { mode: 0o700 });
      vi.stubEnv('PATH', `${programs}:${process.env.PATH}`);
      onTestFinished(() => void vi.unstubAllEnvs());
      const restricted = await workAmongTraps(
        programs,
        join(programs, `restricted-${checker}`),
        file,
        false,
      );
      const trusted = await workAmongTraps(
        programs,
        join(programs, `trusted-${checker}`),
        file,
        true,
      );
      await vi.waitFor(
        () => expect(trusted()).toEqual(['git', checker, 'check', 'model']),
        120_000,
      );
      expect(restricted()).toEqual([]);
    },
  );

  test('every reader gives a result or a refusal for damaged files', async () => {
    const found = await fuzz(programs, { seed: 1, mutants: 25, shares: [0.001] });
    expect(found.faults).toEqual([]);
    expect(Math.min(found.read, found.refused)).toBeGreaterThan(100);
  });
});
