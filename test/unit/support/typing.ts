import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

const file = '00000000000a';

export function editAt(t, origin = 'typing') {
  const shape = { inserted: 1, deleted: 0, newlines: 0, endsWith: 'word', lineBalanced: true };
  return { type: 'edit', t, at: t, file, origin, offset: 0, line: 0, ...shape };
}

export const moveAt = (t) => ({ type: 'selection', t, at: t, file, offset: 0, line: 0, length: 0 });
export const saveAt = (t, manual = true) => ({ type: 'save', t, at: t, file, manual });

export function seededRandom(seed) {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

/**
 * Bursts of typing between heavy-tailed pauses, of which half last over 3 s + `scaleMs`. A typist
 * who `navigates` moves the cursor through the last 8 s of each pause.
 */
export function syntheticTyping({
  seed = 1,
  pauses = 1500,
  scaleMs = 6000,
  navigates = false,
} = {}) {
  const random = seededRandom(seed);
  const events = [];
  let t = 0;
  for (let pause = 0; pause < pauses; pause++) {
    const keys = 1 + Math.floor(random() * 30);
    for (let key = 0; key < keys; key++) events.push(editAt((t += 400)));
    const pauseMs = Math.round(3000 + Math.min(600_000, scaleMs * (1 / (1 - random()) - 1)));
    for (let ms = Math.max(1000, pauseMs - 8000); navigates && ms < pauseMs; ms += 1000) {
      events.push(moveAt(t + ms));
    }
    t += pauseMs;
  }
  return events;
}
