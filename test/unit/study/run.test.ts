import { describe, expect, it } from 'vitest';
import { whyNotOpen } from '../../../src/study/calendar';
import {
  momentQuestion,
  openQuestion,
  unansweredQuestions,
} from '../../../src/study/in-the-moment';
import { HASH, load, MINUTE, Person, SMALL } from './support';

const PASSED = { passed: true, exitCode: 0, selfReport: true };
const BY_DAY = SMALL.replace('within', 'within\n  by: day\n  days: 2').replace(/tasks:[^]*/, '');

const join = async (text = SMALL) => new Person((await load(text)).study);

async function inTask(text = SMALL) {
  const person = await join(text);
  person.act((run, step) => run.startTask(step));
  return person;
}

describe('a task', () => {
  it('has no timer and no help until it is started', async () => {
    const person = await join();
    person.now += 60 * MINUTE;
    expect(person.progress).toMatchObject({ due: null, helping: false, remainingMs: 10 * MINUTE });
    person.act((run, step) => run.startTask(step));
    expect(person.progress).toMatchObject({ helping: true, wakeAt: person.now + 10 * MINUTE });
  });

  it('does not count a pause, in which nothing is recorded', async () => {
    const person = await inTask();
    person.now += 3 * MINUTE;
    person.act((run) => run.pause());
    person.now += 600 * MINUTE;
    expect(person.progress).toMatchObject({
      helping: false,
      wakeAt: null,
      remainingMs: 7 * MINUTE,
    });
    expect(person.act((run, step) => [...run.endTask(step, PASSED), ...run.override('x')])).toEqual(
      [],
    );
    person.act((run) => run.resume());
    person.now += MINUTE;
    const [result] = person.run.endTask('period-1.1', PASSED);
    expect(result).toMatchObject({ durationMs: 4 * MINUTE, timedOut: false, period: 1 });
  });

  it('ends at its limit, even if the editor was closed then', async () => {
    const person = await inTask();
    person.now += 900 * MINUTE;
    expect(person.progress).toMatchObject({ due: 'end-task', helping: false });
    expect(person.run.endTask('period-1.1', PASSED)[0]).toMatchObject({
      durationMs: 10 * MINUTE,
      timedOut: true,
    });
  });

  it('takes no negative time if the clock is set back', async () => {
    const person = await inTask();
    person.now -= 60 * MINUTE;
    expect(person.progress.elapsedMs).toBe(0);
  });

  it('ends once if two windows end it', async () => {
    const person = await inTask();
    const end = () => person.act((run) => run.endTask('period-1.1', PASSED));
    expect([end(), end()]).toEqual([['task-result', 'step-ended', 'step-started'], []]);
    expect(person.run.join(HASH, ['metadata'])).toEqual([]);
  });
});

describe('a questionnaire', () => {
  it('keeps the last answers, and holds the participant until the required ones are in', async () => {
    const person = await inTask();
    person.act((run, step) => run.endTask(step, PASSED));
    const answer = (item: string, value: number | null) =>
      person.act((run, step) => run.answer(step, item, value));
    for (const item of person.progress.missing) answer(item, 2);
    answer('broke-focus', 5);
    answer('good-moments', null);
    expect([...person.progress.answers.values()]).toEqual([5, 2]);
    expect(person.act((run, step) => run.endStep(step))).toEqual([]);
    for (const wrong of [0, 6, 2.5, NaN])
      expect(() => answer('good-moments', wrong)).toThrow(/not a possible answer/);
    answer('good-moments', 1);
    person.act((run, step) => run.endStep(step));
    expect(person.progress).toMatchObject({ period: 2, stepsDone: 2 });
  });
});

describe('a study by day', () => {
  it('ends each day at four in the morning, and skips days without work', async () => {
    const person = await join(BY_DAY);
    expect(person.progress.wakeAt).toBe(new Date('2030-01-08T04:00').getTime());
    expect(person.act((run, step) => run.endStep(step))).toEqual([]);
    const seen = ['08T03:59', '08T09:00', '14T09:00', '15T03:00', '15T09:00', '16T09:00'].map(
      (time) => {
        person.now = new Date(`2030-01-${time}`).getTime();
        person.act((run) => run.advance());
        return [person.progress.step?.day, person.progress.period];
      },
    );
    expect(seen).toEqual([
      [1, 1],
      [2, 1],
      [3, 2],
      [3, 2],
      [4, 2],
      [undefined, null],
    ]);
    expect(person.progress.status).toBe('finished');
  });

  it('is open from its first day to the end of its last', async () => {
    const person = await join(`${BY_DAY}opens: 2030-01-07\ncloses: 2030-01-07`);
    const at = (time: string) => whyNotOpen(person.enrolled.study, new Date(time).getTime());
    expect(['2030-01-06T23:59', '2030-01-07T23:59', '2030-01-08T00:00'].map(at)).toEqual([
      'This study opens on 2030-01-07.',
      null,
      'This study closed on 2030-01-07.',
    ]);
    person.now = person.progress.wakeAt!;
    expect(person.progress).toMatchObject({ status: 'closed', helping: false, step: null });
  });
});

describe('the journal', () => {
  it('takes text and code only with consent to each', async () => {
    const { study } = await load(`${SMALL}record: [text, code]`);
    const person = new Person(study, ['metadata', 'code']);
    const record = () =>
      person.act((run) => [
        ...run.text({ intervention: null, role: 'reply', text: 'Hi' }),
        ...run.code('a.js', 'x'),
      ]);
    expect([record(), record()]).toEqual([['code'], []]);
    expect(new Person((await load(SMALL)).study, ['metadata', 'code']).progress.tiers).toEqual([
      'metadata',
    ]);
  });

  it('notes each change of the study file once', async () => {
    const person = await join();
    const saw = (hash: string) => person.act((run) => run.sawHash(hash));
    expect([HASH, 'b'.repeat(64), 'b'.repeat(64)].map(saw)).toEqual([[], ['study-changed'], []]);
  });
});

describe('an in-the-moment question', () => {
  const verdict = (person: Person, intervention: string, times = {}) =>
    momentQuestion(
      person.enrolled,
      person.records,
      { intervention, endedAt: person.now, lastEditAt: null, ...times },
      person.now,
    );

  it('follows the share of interventions that the study asks for', async () => {
    const person = await join(`${BY_DAY}in_the_moment: { probability: 0.3 }`);
    const asked = Array.from({ length: 2000 }, (_, at) => verdict(person, `i${at}`)).filter(
      (it) => it.type === 'ask',
    );
    expect(Math.abs(asked.length / 2000 - 0.3)).toBeLessThan(0.03);
  });

  it('waits for typing to stop, but not for ever', async () => {
    const person = await join(`${BY_DAY}in_the_moment: { probability: 1 }`);
    expect(verdict(person, 'i', { lastEditAt: person.now - 1000 })).toEqual({
      type: 'wait',
      until: person.now + 4000,
    });
    expect(verdict(person, 'i', { endedAt: person.now - 3 * MINUTE })).toMatchObject({
      reason: 'stale',
    });
    person.act((run) => run.pause());
    expect(verdict(person, 'i')).toMatchObject({ reason: 'off' });
  });

  describe('once it is shown', () => {
    const open = ({ enrolled, records, now }: Person) =>
      openQuestion(enrolled, records, now)?.intervention;
    async function asked() {
      const person = await inTask(`${SMALL}in_the_moment: { probability: 1 }`);
      person.act((run) => run.ask('i'));
      return person;
    }

    it('stays open through a pause, until it is answered', async () => {
      const person = await asked();
      person.act((run) => run.pause());
      expect(open(person)).toBeUndefined();
      person.act((run) => run.resume());
      expect(open(person)).toBe('i');
      person.act((run) => run.answerMoment('i', 'trust', 4));
      expect([open(person), person.run.skipMoment('i')]).toEqual([undefined, []]);
    });

    it('is recorded as skipped, once', async () => {
      const person = await asked();
      expect(person.act((run) => run.skipMoment('i'))).toEqual(['question-skipped']);
      expect(person.run.skipMoment('i')).toEqual([]);
      expect([open(person), unansweredQuestions(person.records)]).toEqual([undefined, []]);
    });

    it('lapses with its step, or after ten minutes', async () => {
      const [ended, slow] = [await asked(), await asked()];
      ended.act((run, step) => run.endTask(step, PASSED));
      slow.now += 10 * MINUTE + 1;
      expect([open(ended), open(slow)]).toEqual([undefined, undefined]);
      expect(unansweredQuestions(slow.records)).toHaveLength(1);
    });
  });

  it('keeps to the gap and to the number in a day, answered or not', async () => {
    const person = await join(
      `${BY_DAY}in_the_moment: { probability: 1, min_gap: 10 min, most_per_day: 3 }`,
    );
    const asked: number[] = [];
    for (let minute = 0; minute < 120; minute++, person.now += MINUTE) {
      if (verdict(person, `i${minute}`).type !== 'ask') continue;
      person.act((run) => run.ask(`i${minute}`));
      asked.push(minute);
    }
    expect(asked).toEqual([0, 10, 20]);
    expect(person.run.answerMoment('i20', 'trust', 4)).toMatchObject([
      { type: 'answer', intervention: 'i20', responseMs: 100 * MINUTE },
    ]);
    expect(person.run.answerMoment('i21', 'trust', 4)).toEqual([]);
  });
});
