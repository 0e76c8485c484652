import { describe, expect, it } from 'vitest';
import { BUILT_IN } from '../../../src/study/questionnaires/built-in';
import { responsesIn, scoreQuestionnaire } from '../../../src/study/questionnaires/score';
import { load, Person, SMALL } from './support';

const withForm = (form: string) =>
  `${SMALL.replace('- task: next', '- questionnaire: q\n    - task: next')}questionnaires:\n  - id: q\n${form}`;

async function scored(scoring: string, values: (number | null)[]) {
  const wording = values.map((_, at) => `${at + 1}. Item ${at + 1}`).join('\r\n');
  const { study } = await load(withForm(`    scoring: ${scoring}\n    wording: q.txt`), {
    'q.txt': wording,
  });
  const form = study.questionnaires[0]!;
  expect(form.items[1]!.text).toBe('Item 2');
  const scores = scoreQuestionnaire(
    form,
    new Map(form.items.map((it, at) => [it.id, values[at]!])),
  );
  return Object.fromEntries(scores.map((it) => [it.scale, it.score]));
}

describe('a published key', () => {
  it('scores the SUS', async () => {
    // Odd items give 3 + 4 + 2 + 3 + 4, even ones 3 + 4 + 3 + 2 + 4, and 32 × 2.5 is 80.
    expect(await scored('SUS', [4, 2, 5, 1, 3, 2, 4, 3, 5, 1])).toEqual({ usability: 80 });
    expect(await scored('sus', [1, 5, 1, 5, 1, 5, 1, 5, 1, 5])).toEqual({ usability: 0 });
  });

  it('scores the raw NASA-TLX, but not with a rating missing', async () => {
    expect(await scored('NASA TLX', [55, 10, 70, 25, 60, 20])).toEqual({ workload: 40 });
    expect(await scored('nasa-tlx', [55, 10, 70, 25, 60, null])).toEqual({ workload: null });
  });

  it('scores Trust in Automation with five items reversed, and no total', async () => {
    expect(await scored('trust-in-automation', Array(19).fill(5))).toEqual({
      'reliability-competence': 22 / 6,
      'understanding-predictability': 3,
      familiarity: 5,
      'intention-of-developers': 5,
      'propensity-to-trust': 11 / 3,
      'trust-in-automation': 5,
    });
  });

  it('refuses wording of another length', async () => {
    await expect(scored('sus', [1, 2, 3])).rejects.toThrow(/scores 10 items, and this has 3/);
  });
});

describe("a study's own questionnaire", () => {
  it('is scored from the journal, with reverse keys, subscales and the last answer', async () => {
    const { study } = await load(
      withForm(`    points: 7
    scoring: sum
    measures: trust
    items:
      - { text: A, subscale: ease }
      - { text: B, subscale: Ease, reverse: yes }
      - { text: C, type: slider, min: 1, max: 7, step: 0.1 }
      - { text: D, type: pair, a: One, b: Two }`),
    );
    const person = new Person(study);
    for (const [item, value] of [
      ['q1', 1],
      ['q2', 2],
      ['q3', 3.3],
      ['q4', 'b'],
      ['q1', 5],
    ] as const) {
      person.act((run, step) => run.answer(step, item, value));
    }
    expect(responsesIn(study.questionnaires, person.records)).toMatchObject([
      {
        period: 1,
        answers: { length: 4 },
        scores: [
          { scale: 'ease', score: 11, min: 2, max: 14 },
          { scale: 'overall', score: 14.3, measures: 'trust' },
        ],
      },
    ]);
  });
});

it("the session's quality has the User-Sim Index's numbers of levels", () => {
  const { items } = BUILT_IN.find((it) => it.id === 'session-quality')!;
  expect(items.map((it) => 'max' in it && it.max)).toEqual([5, 4, 2, 3, 3, 4, 5, 5]);
});
