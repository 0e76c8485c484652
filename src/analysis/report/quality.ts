import type { StudyRecord } from '../../contract/study-record';
import type { Sources } from '../sources';
import type { Estimate } from '../stats/estimate';
import { mean } from '../stats/mean';
import { dailyFigure } from './daily';
import { countPeople, total, type LogData, type SessionFacts, type Trial } from './data';
import { balance, dropOut, enrolmentFlow, participantTable } from './enrolment';
import { groupBy, intervalFigure } from './estimates';
import type { Figure, Section } from './figure';
import { MISSING, percent, tenths, whole } from './format';
import { byCondition, measured, sorted } from './measures';
import type { Enrolment } from './study-data';

export function qualitySection(data: LogData, enrolments: Enrolment[], sources: Sources): Section {
  const isEmpty = data.sessions.length + enrolments.length === 0;
  return {
    id: 'quality',
    title: 'Data quality',
    lacking: 'Too little data: there is no log yet.',
    figures: [
      isEmpty ? null : checks(data, enrolments, sources),
      unread(data),
      enrolmentFlow(enrolments),
      dropOut(enrolments),
      balance(enrolments, data.sessions),
      randomisation(data.trials),
      activity(data.sessions),
      participantTable(enrolments, data.sessions),
    ],
  };
}

function checks(data: LogData, enrolments: Enrolment[], sources: Sources): Figure {
  const row = <Row extends { participant: string }>(
    name: string,
    rows: Row[],
    count: (row: Row) => number | null,
  ): string[] => [name, whole(total(rows, count)), whole(countPeople(rows.filter(count)))];
  const records = (name: string, type: StudyRecord['type']): string[] =>
    row(name, enrolments, ({ journal }) => journal.whole.filter((it) => it.type === type).length);
  const distinct = (values: unknown[]): string => whole(new Set(values).size);
  const { sessions } = data;
  const logged = new Set(sessions.map((it) => it.participant));
  const enrolled = new Set(enrolments.map((it) => it.participant));
  const inStudies = sessions.filter((it) => it.row.study !== null);
  const studyRows = [
    row('Enrolments without a log', enrolments, (it) => Number(!logged.has(it.participant))),
    row('Study sessions without a journal', inStudies, (it) =>
      Number(!enrolled.has(it.participant)),
    ),
    row('Journals without their study, so not scored', enrolments, (it) =>
      Number(!it.journal.study),
    ),
    row('Draws with another chance than the study file’s', data.trials, (it) =>
      Number(isOffPlan(it, enrolments)),
    ),
    row('In-the-moment questions left unanswered', enrolments, unanswered),
    row('Enrolments on a code that was used already', enrolments, (it) =>
      Number(enrolments.find(({ participant }) => participant === it.participant) !== it),
    ),
    records('Pauses of the study', 'paused'),
    records('Changes to a locked setting', 'override'),
    records('Changes to the study file after consent', 'study-changed'),
    [
      'Versions of the study file',
      distinct(enrolments.map((it) => it.journal.joined.studyHash)),
      MISSING,
    ],
  ];
  return {
    id: 'checks',
    title: 'Checks on the data',
    caption: 'A bad line is passed over, and the rest of its log is used.',
    table: {
      head: ['Check', 'Count', 'Participants'],
      rows: [
        row('Events read', sessions, (it) => it.row.events),
        row('Torn lines', sessions, (it) => it.tornLines),
        row('Invalid lines', sessions, (it) => (it.row.bad_lines ?? 0) - it.tornLines - it.gaps),
        row('Gaps where the disk could not be written', sessions, (it) => it.gaps),
        row('Sessions killed, or still running', sessions, (it) =>
          Number(it.row.ended_at === null),
        ),
        row('Randomised decisions', data.trials, () => 1),
        row('Restarts of the engine', sessions, (it) => it.row.restarts),
        ['Files with a problem', distinct(data.problems.map((it) => it.file)), MISSING],
        ['Second copies, counted once', whole(sources.duplicates), MISSING],
        ['Sessions and journals that filters left out', whole(sources.filteredOut), MISSING],
        ['Versions of Lull', distinct(sessions.map((it) => it.row.lull_version)), MISSING],
        ...(enrolments.length + inStudies.length > 0 ? studyRows : []),
      ],
    },
  };
}

function isOffPlan({ participant, condition, point }: Trial, enrolments: Enrolment[]): boolean {
  const own = enrolments.find((it) => it.participant === participant);
  const name = own?.journal.joined.conditions[own.conditions.indexOf(condition ?? '')];
  const planned = own?.journal.study?.conditions.find((it) => it.name === name);
  return planned !== undefined && planned.probability !== point.probability;
}

function unanswered({ journal: { whole } }: Enrolment): number {
  const answered = new Set(whole.map((it) => (it.type === 'answer' ? it.intervention : null)));
  return whole.filter((it) => it.type === 'question-asked' && !answered.has(it.intervention))
    .length;
}

/** A folder of the wrong files must not fill the page. */
const LISTED_PROBLEMS = 200;

function unread({ problems }: LogData): Figure | null {
  if (problems.length === 0) return null;
  const unlisted = problems.length - LISTED_PROBLEMS;
  return {
    id: 'unread',
    title: 'Problems with files',
    caption: `What could not be read is missing from every figure. Data that conflict are all kept, unless you remove a file.${unlisted > 0 ? ` There are ${whole(unlisted)} more.` : ''}`,
    table: {
      head: ['File', 'Cause'],
      rows: problems
        .slice(0, LISTED_PROBLEMS)
        .map(({ file, line, cause }) => [line === null ? file : `${file}:${line}`, cause]),
      wordColumns: [1],
    },
  };
}

function randomisation(trials: Trial[]): Figure | null {
  const groups = byCondition(trials).flatMap(([condition, all]) =>
    sorted(groupBy(all, (it) => percent(it.point.probability))).map(([planned, own]) => ({
      name: `${condition}, planned ${planned}`,
      own,
    })),
  );
  const figure = intervalFigure({
    id: 'randomisation',
    title: 'Realised against planned randomisation',
    caption:
      'The share of randomised decisions at which help was shown, less the logged chance. About 19 in 20 such intervals cover 0 if the draws are fair.',
    rowName: 'Condition',
    axis: { label: 'Realised minus planned, in percentage points' },
    reference: 0,
    format: tenths,
    method: 'Over all draws',
    entries: groups.map(({ name, own }) => ({
      row: name,
      panel: '',
      own: [],
      estimate: surplus(own),
    })),
  });
  figure?.table.head.push('Shown, of all n');
  groups.forEach(({ own }, at) => {
    const shown = own.filter((it) => it.point.treated).length;
    figure?.table.rows[at]?.push(`${whole(shown)} (${percent(shown / own.length)})`);
  });
  return figure;
}

/**
 * A "no" leaves the help to be drawn for again, so a participant's own share leans upwards.
 * Their sum of shown less planned does not, and is scaled here to the mean number of draws.
 */
function surplus(trials: Trial[]): Estimate {
  const people = [...groupBy(trials, (it) => it.participant).values()];
  return mean(
    people.flatMap((own) => {
      const weight = (100 * own.length * people.length) / trials.length;
      return measured(own, ({ point }) => weight * (Number(point.treated) - point.probability));
    }),
  );
}

function activity(sessions: SessionFacts[]): Figure | null {
  const series = 'Active hours';
  return dailyFigure(
    {
      id: 'activity',
      title: 'Activity by day',
      caption:
        'Minutes with any input count as active. A day that is missing is a gap in the data.',
    },
    { label: series, series: [series], format: tenths },
    sessions.flatMap((it) =>
      [...it.activeMinutes].map(([day, minutes]) => ({ day, series, value: minutes / 60 })),
    ),
  );
}
