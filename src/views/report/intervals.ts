import * as Plot from '@observablehq/plot';
import type { IntervalChart, IntervalMark } from '../../contract/report';
import { BLUE, GREY, HEAD_PX, INK, marginFor, plot, scaleFor, WIDTH } from './frame';

const ROW_PX = 30;

/** Participants' own values lie in a band below the interval, spread so that ties show. */
const BAND_OFFSETS_PX = [7, 9, 11];

export function drawIntervals({ axis, reference, marks }: IntervalChart): SVGElement {
  const rows = [...new Set(marks.map((it) => it.row))];
  const panels = [...new Set(marks.map((it) => it.panel))];
  const isSplit = panels.some((it) => it !== '');
  const place = { y: 'row', fx: isSplit ? 'panel' : undefined };
  const own = marks.flatMap(({ row, panel, own }) => own.map((value) => ({ row, panel, value })));
  const hasInterval = (mark: IntervalMark): boolean => mark.low !== null;
  const marginTop = HEAD_PX + (isSplit ? 18 : 0);
  const marginLeft = marginFor(rows);
  const isNarrow = panels.length > 3;
  return plot({
    width: Math.max(WIDTH, marginLeft + 90 * panels.length),
    height: marginTop + 48 + ROW_PX * rows.length,
    marginTop,
    marginLeft,
    x: {
      ...scaleFor(axis),
      grid: true,
      inset: 6,
      ticks: isNarrow ? 2 : 8 / panels.length + 1,
      zero: !axis.domain,
    },
    y: { type: 'band', domain: rows, label: null, tickSize: 0 },
    fx: isSplit ? { domain: panels, label: null, padding: isNarrow ? 0.14 : 0.08 } : undefined,
    marks: [
      Plot.frame({ anchor: 'bottom' }),
      reference === undefined ? null : Plot.ruleX([reference], { strokeDasharray: '4 3' }),
      BAND_OFFSETS_PX.map((dy, band) =>
        Plot.dot(
          own.filter((_, at) => at % BAND_OFFSETS_PX.length === band),
          { ...place, x: 'value', dy, r: 1.5, fill: GREY, fillOpacity: 0.7 },
        ),
      ),
      Plot.ruleY(marks.filter(hasInterval), {
        ...place,
        x1: 'low',
        x2: 'high',
        stroke: INK,
        strokeWidth: 1.5,
        marker: 'tick',
      }),
      Plot.dot(marks.filter(hasInterval), { ...place, x: 'estimate', r: 3.5, fill: BLUE }),
      Plot.dot(
        marks.filter((it) => !hasInterval(it)),
        { ...place, x: 'estimate', r: 4, stroke: BLUE, strokeWidth: 2 },
      ),
    ],
  });
}
