import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

const LABELLED_SECONDS = [5, 10, 15, 30];
const [IDLE, LULL] = ['#57606a', '#c2410c'];

/** An SVG with one panel for each trace: collisions against mean delay. */
export function drawCurves(panels) {
  const title = ({ name, lull }) => `${name}, ${lull.needs} needs`;
  const idle = panels.flatMap((panel) =>
    panel.curve
      .filter(({ seconds }) => seconds <= 30)
      .map((it) => ({ ...it, panel: title(panel) })),
  );
  const labelled = idle.filter(({ seconds }) => LABELLED_SECONDS.includes(seconds));
  const lull = panels.map((panel) => ({ ...panel.lull, panel: title(panel) }));
  const place = { fx: 'panel', x: 'meanDelayS', y: 'collisionRate' };
  const halo = { stroke: 'white', strokeWidth: 4 };
  const svg = Plot.plot({
    document: parseHTML('<!doctype html><html></html>').document,
    ariaLabel: 'Collisions against mean delay, for fixed idle rules and for Lull',
    width: 60 + 400 * panels.length,
    height: 380,
    marginTop: 50,
    marginBottom: 45,
    marginRight: 40,
    fx: { label: null, padding: 0.12 },
    x: { label: 'Mean delay (s)', labelAnchor: 'center', labelArrow: false, zero: true },
    y: {
      label: 'Collisions (%). Grey: fixed idle rules of 3 to 30 s',
      labelArrow: false,
      percent: true,
      zero: true,
      grid: true,
    },
    marks: [
      Plot.ruleY([0]),
      Plot.line(idle, { ...place, stroke: IDLE }),
      Plot.dot(idle, { ...place, fill: IDLE, r: 2 }),
      Plot.dot(labelled, { ...place, fill: IDLE, r: 4 }),
      Plot.text(labelled, {
        ...{ ...place, ...halo, fill: IDLE, dx: 6, dy: -24 },
        text: ({ seconds }) => `${seconds} s`,
      }),
      Plot.dot(lull, { ...place, stroke: LULL, strokeWidth: 2.5, r: 7, symbol: 'diamond2' }),
      Plot.text(lull, {
        ...place,
        ...halo,
        fill: LULL,
        dy: 21,
        fontWeight: 700,
        text: () => 'Lull',
      }),
    ],
  });
  svg.setAttribute('style', 'background: white; color: #1f2328; font-size: 13px');
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
