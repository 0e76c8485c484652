import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const HOUR_MS = 3_600_000;
const JUMPS_MS = [-HOUR_MS, HOUR_MS, -400 * 24 * HOUR_MS, 400 * 24 * HOUR_MS, -7000, 7000];

const together = (count, work) => Promise.all(Array.from({ length: count }, work));

/** Mostly in the thick of answering, and now and then while an engine starts or recovers. */
async function randomPoint(trial, window) {
  if (trial.below(4) === 0) return sleep(trial.below(900));
  await window.says('answered');
  await sleep(trial.below(2) ? trial.below(5) : trial.below(300));
}

/** Each window loses up to two engines, is killed with or without the next, and is replaced. */
export const kills = (total, windows) => async (trial) => {
  let left = total;
  await together(windows, async () => {
    while (left > 0) {
      const engines = Math.min(trial.below(3), left - 1);
      left -= engines + 1;
      const window = trial.open();
      for (let count = 0; count < engines; count++) {
        await randomPoint(trial, window);
        await window.killEngine();
      }
      await randomPoint(trial, window);
      await (trial.below(2) ? window.kill() : window.killAlone());
    }
  });
};

/** A window dies with answers unsaved, and then so does the one that has begun to finish them. */
export const relay = async (trial) => {
  const spools = () => trial.product.spoolsIn(trial.data);
  do {
    const first = trial.open();
    await first.says('answered');
    await first.kill();
  } while (spools().length === 0);
  const [left] = spools();
  const second = trial.open();
  await second.until('a claim', () => !spools().includes(left));
  await second.kill();
};

/** The wall clock jumps four times a second, all through another scenario. */
export const withJumps = (scenario) => async (trial) => {
  trial.figures.jumps = 0;
  const timer = setInterval(() => {
    trial.setClock(JUMPS_MS[trial.figures.jumps++ % JUMPS_MS.length]);
  }, 250);
  await scenario(trial).finally(() => clearInterval(timer));
};

/** The engine is killed half way through. */
export const storm = (files) => async (trial) => {
  const window = trial.open();
  await window.says('answered');
  window.child.send({ order: 'storm', files });
  await Promise.all([
    window.says('calm'),
    window.says('mid-storm').then(() => window.killEngine()),
  ]);
  await window.says('answered');
  await window.end();
  trial.figures.fileChanges = files;
};

/** Needs a mount namespace of its own. Engines are killed while the disk is full. */
export const fullDisk = (times, windows) => async (trial) => {
  const disk = join(trial.scratch, 'disk');
  mkdirSync(disk);
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=64m', 'lull', disk]);
  trial.cleanUp = () => execFileSync('umount', [disk]);
  trial.data = join(disk, 'data');
  const ballast = join(disk, 'ballast');
  const open = Array.from({ length: windows }, () => trial.open());
  const allAnswer = () => Promise.all(open.map((it) => it.says('answered')));
  for (let count = 0; count < times; count++) {
    await allAnswer();
    try {
      appendFileSync(ballast, Buffer.alloc(64 * 1024 ** 2));
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
    }
    await sleep(1000 + trial.below(2000));
    await open[count % windows].killEngine();
    await sleep(trial.below(1500));
    rmSync(ballast);
  }
  await allAnswer();
  await Promise.all(open.map((it) => it.end()));
  trial.figures.timesFull = times;
};
