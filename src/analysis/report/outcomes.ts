import { Depth, Moment, Outcome, Surface } from '../../contract/vocabulary';
import { REASONS, type Reason } from '../../contract/actions';
import { DAY_MS } from '../../study/calendar';
import { contrast } from '../stats/contrast';
import { dailyFigure } from './daily';
import { delivered, total, type Help, type Job, type LogData, type Whose } from './data';
import { groupBy, intervalFigure, shareEntry } from './estimates';
import type { Figure, Section } from './figure';
import { percent, plain, points, whole, withInterval, words } from './format';
import { byCondition, entriesByCondition, entryOf, measured } from './measures';
import { perActiveHour, sorted, type Measure } from './measures';

const SHARE = { label: 'Share of delivered help', percent: true };

export function outcomeMeasure(help: Help[], outcome: 'accepted' | 'dismissed'): Measure {
  const rows = measured(delivered(help), (it) => it.outcome === outcome);
  return { name: `Help ${outcome}`, axis: SHARE, summary: 'share', rows };
}

export function announcementRate({ sessions }: LogData): Measure {
  const name = 'Announcements in an active hour';
  const rows = perActiveHour(sessions, (it) => it.announced);
  return { name, axis: { label: name }, summary: 'mean', rows };
}

export function outcomesSection(data: LogData): Section {
  const help = delivered(data.help);
  const by = (key: 'moment' | 'kind' | 'depth' | 'surface', order: string[] = []): Figure | null =>
    outcomeFigure(
      key,
      sorted(groupBy(help, (it) => it[key])).sort(
        ([a], [b]) => order.indexOf(a) - order.indexOf(b),
      ),
    );
  const rate = announcementRate(data);
  const hasConditions = data.sessions.some((it) => it.condition !== null);
  return {
    id: 'outcomes',
    title: 'Outcomes',
    lacking: 'Too little data: no help has been prepared yet.',
    figures: [
      counts(data.help),
      hasConditions ? outcomesByCondition(help, data.sessions) : outcomesByDay(help),
      by('moment', Moment.options),
      by('kind'),
      by('depth', Depth.options),
      by('surface', Surface.options),
      intervalFigure({
        id: 'announcement-rate',
        title: 'How often Lull spoke',
        caption: 'An announcement may hold several pieces of help. n counts sessions.',
        rowName: 'Condition',
        axis: rate.axis,
        entries: data.help.length > 0 ? entriesByCondition(rate) : [],
      }),
      silences(data.silences),
    ],
  };
}

export function sleepSection(data: LogData): Section {
  const times = sorted(groupBy(delivered(data.help), (it) => it.job_time));
  const figure = outcomeFigure('processing time', times);
  if (figure) figure.notes = [sleepDifference(new Map(times)), ...(figure.notes ?? [])];
  return {
    id: 'sleep',
    title: 'Sleep and interaction time',
    lacking: 'Too little data: no job has run yet.',
    figures: [figure, jobTable(data.jobs)],
  };
}

function outcomesByCondition(help: Help[], sessions: Whose[]): Figure | null {
  const figure = outcomeFigure('condition', byCondition(help));
  const served = new Set(help.map((it) => it.condition));
  const unserved = new Set(
    sessions.flatMap(({ condition: it }) => (served.has(it) ? [] : (it ?? []))),
  );
  if (unserved.size > 0)
    figure?.notes?.push(`No help was delivered in: ${[...unserved].join(', ')}.`);
  return figure;
}

function outcomeFigure(dimension: string, groups: [string, Help[]][]): Figure | null {
  const outcomes = Outcome.options.filter((outcome) =>
    groups.some(([, help]) => help.some((it) => it.outcome === outcome)),
  );
  return intervalFigure({
    id: `outcomes-by-${dimension.replace(' ', '-')}`,
    title: `Outcomes by ${dimension}`,
    caption: `How the help ended that was ${dimension === 'moment' ? 'announced' : 'announced or listed'}.`,
    rowName: dimension.replace(/^./, (it) => it.toUpperCase()),
    axis: { ...SHARE, domain: [0, 1] },
    entries: groups.flatMap(([name, help]) =>
      outcomes.map((outcome) =>
        shareEntry(
          name,
          measured(help, (it) => it.outcome === outcome),
          outcome,
        ),
      ),
    ),
  });
}

function counts(help: Help[]): Figure | null {
  if (help.length === 0) return null;
  const groups = byCondition(help);
  const row = (name: string, holds: (help: Help) => boolean): string[] => [
    name,
    ...groups.map(([, own]) => whole(own.filter(holds).length)),
  ];
  return {
    id: 'help-counts',
    title: 'What became of the help',
    caption:
      'Plain counts over all participants. The figures below leave out help that was never delivered, or has not ended.',
    table: {
      head: ['Help', ...groups.map(([name]) => name)],
      rows: [
        row('Prepared', () => true),
        row('Never delivered', (it) => it.depth === null),
        row('Delivered, not ended', (it) => it.depth !== null && it.outcome === null),
        ...Outcome.options.map((outcome) =>
          row(`Delivered, ${outcome}`, (it) => it.depth !== null && it.outcome === outcome),
        ),
        row('Undone afterwards', (it) => it.undone === true),
      ],
    },
  };
}

function outcomesByDay(help: Help[]): Figure | null {
  const series = ['accepted', 'dismissed', 'other'];
  return dailyFigure(
    {
      id: 'outcomes-by-day',
      title: 'Outcomes by day',
      caption: 'Delivered help, on the day on which it ended.',
    },
    { label: 'Pieces of help', series, format: whole },
    help.map(({ outcome, outcome_at }) => ({
      day: Math.floor((outcome_at ?? NaN) / DAY_MS),
      series: series.find((it) => it === outcome) ?? 'other',
      value: 1,
    })),
  );
}

function silences(byReason: Map<string, number>): Figure | null {
  const reasons = [...byReason].sort(([, a], [, b]) => b - a);
  if (reasons.length === 0) return null;
  const bars = reasons.map(([reason, value]) => ({ name: words(reason), series: '', value }));
  return {
    id: 'silences',
    title: 'Why Lull kept silent',
    caption: 'Decision points at which nothing was announced, counted over all participants.',
    chart: { type: 'bars', daily: false, axis: { label: 'Decisions' }, bars },
    table: {
      head: ['Reason', 'Meaning', 'Decisions'],
      rows: reasons.map(([it, count]) => [words(it), REASONS[it as Reason], whole(count)]),
      wordColumns: [1],
    },
  };
}

function sleepDifference(times: Map<string, Help[]>): string {
  const [sleep = [], interaction = []] = ['sleep', 'interaction'].map(
    (time) => outcomeMeasure(times.get(time) ?? [], 'accepted').rows,
  );
  const difference = contrast(sleep, interaction);
  if (difference.estimate === null) return 'Too little data to compare: that needs help from both.';
  const { pairing, n, participants } = difference;
  return (
    `Accepted, sleep minus interaction time: ${withInterval(difference, points)} percentage points ` +
    `(${pairing}; n = ${whole(n)}; participants: ${whole(participants)}). ` +
    'The two make different kinds of help, so this is no causal effect.'
  );
}

function jobTable(jobs: Job[]): Figure | null {
  if (jobs.length === 0) return null;
  const rows = sorted(groupBy(jobs, (it) => it.time)).map(([time, own]) => {
    const isDone = (job: Job): boolean => job.result === 'ready' || job.result === 'finished';
    const done = entryOf('', { summary: 'share', rows: measured(own, isDone) }).estimate;
    const seconds = measured(own, (it) => (isDone(it) ? (it.duration_ms ?? 0) / 1000 : null));
    return [
      time,
      whole(done.n),
      whole(done.participants),
      withInterval(done, percent),
      whole(seconds.length),
      withInterval(entryOf('', { summary: 'median', rows: seconds }).estimate, plain),
      whole(total(own, (it) => it.pre_emptions)),
    ];
  });
  return {
    id: 'jobs',
    title: 'Jobs',
    caption:
      'A job is done if it ran to its end and, in interaction time, gave help. Its length is the mean of participants’ medians. A figure without brackets has too little data for an interval.',
    table: {
      head: [
        'Time',
        'n',
        'Participants',
        'Done [95% CI]',
        'n done',
        'Length in s [95% CI]',
        'Pre-emptions',
      ],
      rows,
    },
  };
}
