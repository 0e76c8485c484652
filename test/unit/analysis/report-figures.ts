import { buildReport } from '../../../src/analysis/report';
import { findSources } from '../../../src/analysis/sources';
import { answered, MINUTE } from './report-sample';

export async function reportOn(folder, { filter = {}, ...options } = {}) {
  const sources = await findSources({ paths: [folder], filter });
  const report = await buildReport(sources, { roots: [folder], onProblem: () => {}, ...options });
  const figures = report.sections.flatMap((it) => it.figures).filter(Boolean);
  const figure = (id) => figures.find((it) => it.id === id);
  /** A table's cells by the names of their rows. */
  const rows = (id) =>
    Object.fromEntries(figure(id).table.rows.map(([name, ...rest]) => [name, rest]));
  return { report, figures, figure, rows };
}

export const offers = (answers, options = {}) =>
  answers.flatMap((it, at) => answered((1 + 2 * at) * MINUTE, it, options));
