/**
 * Simulated studies whose true value is known. `stats` is the exports of src/analysis/stats.
 * Each case draws one study, and gives `[estimate, truth]` for each estimator that it tries.
 */
export function coverageCases(stats) {
  return [
    trialCase(stats, '30 people, probability 0.5', { people: 30, chance: () => 0.5 }),
    trialCase(stats, '12 people, probability 0.3', { people: 12, chance: () => 0.3 }),
    trialCase(stats, '30 people, probability follows the state', {
      people: 30,
      chance: (busy) => (busy ? 0.2 : 0.7),
    }),
    trialCase(stats, '20 very unequal people, probability 0.5', {
      people: 20,
      chance: () => 0.5,
      size: unevenSize,
    }),
    binaryTrialCase(stats),
    policyCase(stats, '30 people', { people: 30 }),
    policyCase(stats, '12 people', { people: 12 }),
    policyCase(stats, '20 very unequal people', { people: 20, size: unevenSize }),
    conditionsCase(stats, 24),
    conditionsCase(stats, 12),
    descriptiveCase(stats, 20),
  ];
}

/** Too small to hold to the target. They show how a pilot's intervals should be read. */
export function pilotCases(stats) {
  return [
    trialCase(stats, '6 people, probability 0.5', { people: 6, chance: () => 0.5 }),
    policyCase(stats, '6 people', { people: 6 }),
    conditionsCase(stats, 6),
    descriptiveCase(stats, 6),
  ];
}

/** The share of the studies in which each interval holds the truth. No interval is a miss. */
export function coverageOf(study, random, rounds) {
  const covered = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, [found, truth]] of Object.entries(study(random))) {
      covered[name] = (covered[name] ?? 0) + Number(found?.low <= truth && truth <= found?.high);
    }
  }
  return Object.entries(covered).map(([name, count]) => ({ name, coverage: count / rounds }));
}

const evenSize = (random) => 15 + random.below(30);

/** As in the field, where the busiest of 20 has some 40 times the decisions of the quietest. */
const unevenSize = (random) => Math.ceil(20 * Math.exp(random.normal()));

const BUSY = 0.4;
const [EFFECT, CHANGE_IF_BUSY] = [0.4, -0.5];

/**
 * People differ in level, response and number of decisions. Noise carries over from one decision to
 * the next, and the control's effect is not linear, so no working model is right.
 */
function trial(random, { people, chance, size = evenSize }) {
  const rows = [];
  for (let person = 0; person < people; person++) {
    const [level, response] = [0.7 * random.normal(), 0.2 * random.normal()];
    let noise = random.normal();
    for (let left = size(random); left > 0; left--) {
      noise = 0.5 * noise + Math.sqrt(0.75) * random.normal();
      if (!random.chance(0.8)) continue;
      const busy = Number(random.chance(BUSY));
      const before = random.normal();
      const probability = chance(busy);
      const treated = random.chance(probability);
      const effect = treated ? EFFECT + CHANGE_IF_BUSY * busy + response : 0;
      const outcome = 2 + level + busy + 0.5 * before + 0.2 * (before ** 2 - 1) + effect + noise;
      const [participant, controls, moderators] = [`p${person}`, [before], [busy]];
      rows.push({ participant, treated, probability, outcome, controls, moderators });
    }
  }
  return rows;
}

function trialCase({ wcls }, name, design) {
  const study = (random) => {
    const rows = trial(random, design);
    const moderated = wcls(rows, { controls: ['before'], moderators: ['busy'] });
    return {
      WCLS: [wcls(rows, { controls: ['before'] }), EFFECT + CHANGE_IF_BUSY * BUSY],
      'WCLS, moderation': [moderated.moderators?.[0], CHANGE_IF_BUSY],
    };
  };
  return { name, study };
}

function binaryTrialCase({ wcls }) {
  const study = (random) => {
    const rows = Array.from({ length: 20 }, (_, person) => {
      const rate = 0.1 + 0.4 * random.uniform();
      return Array.from({ length: 30 }, () => {
        const treated = random.chance(0.6);
        const outcome = Number(random.chance(treated ? rate + 0.1 : rate));
        return { participant: `p${person}`, treated, probability: 0.6, outcome };
      });
    });
    return { WCLS: [wcls(rows.flat()), 0.1] };
  };
  return { name: '20 people, yes-or-no outcome', study };
}

/** The log shows help mostly to the busy, and the target policy only to the others. */
function policyCase({ offPolicyValue }, name, design) {
  const truth = 2 + BUSY + (1 - BUSY) * EFFECT;
  const logged = 2 + BUSY + (1 - BUSY) * 0.3 * EFFECT + BUSY * 0.6 * (EFFECT + CHANGE_IF_BUSY);
  const study = (random) => {
    const rows = trial(random, { ...design, chance: (busy) => (busy ? 0.6 : 0.3) });
    for (const row of rows) {
      row.target = 1 - row.moderators[0];
      row.controls.push(...row.moderators);
    }
    const { ips, snips, doublyRobust } = offPolicyValue(rows);
    return {
      IPS: [ips?.value, truth],
      SNIPS: [snips?.value, truth],
      'Doubly robust': [doublyRobust?.value, truth],
      'Doubly robust, gain': [doublyRobust?.gain, truth - logged],
    };
  };
  return { name: `${name}, another policy`, study };
}

/** Each person gives 1 to 8 skewed values in a condition, and one condition varies more. */
function conditionsCase({ pairedContrast, unpairedContrast }, people) {
  const study = (random) => {
    const [a, b] = [[], []];
    for (let person = 0; person < people; person++) {
      const level = random.normal();
      const give = (rows, mean, spread) => {
        for (let left = 1 + random.below(8); left > 0; left--) {
          const skewed = -Math.log(1 - random.uniform()) - 1;
          rows.push({ participant: `p${person}`, person, value: level + mean + spread * skewed });
        }
      };
      give(a, EFFECT + 0.3 * random.normal(), 1.5);
      give(b, 0, 1);
    }
    const half = (rows, parity) => rows.filter(({ person }) => person % 2 === parity);
    return {
      'Paired contrast': [pairedContrast(a, b), EFFECT],
      'Unpaired contrast': [unpairedContrast(half(a, 0), half(b, 1)), EFFECT],
    };
  };
  return { name: `${people} people, two conditions`, study };
}

/** The estimators behind the report's figures. */
function descriptiveCase({ mean, proportion, correlation, clusterBootstrap }, people) {
  const pooledMean = (groups) => {
    let [sum, count] = [0, 0];
    for (const group of groups) {
      for (const { value } of group) sum += value;
      count += group.length;
    }
    return sum / count;
  };
  const study = (random) => {
    const [rows, answers] = [[], []];
    for (let person = 0; person < people; person++) {
      const [participant, level] = [`p${person}`, random.normal()];
      const rate = 0.1 + 0.4 * random.uniform();
      for (let left = 3 + random.below(12); left > 0; left--) {
        const [x, y] = [level + random.normal(), level + random.normal()];
        rows.push({ participant, value: x, x, y });
        answers.push({ participant, value: random.chance(rate) });
      }
    }
    const options = { seed: random.below(2 ** 31), resamples: 400 };
    return {
      Mean: [mean(rows), 0],
      Proportion: [proportion(answers), 0.3],
      Correlation: [correlation(rows), 0.5],
      Bootstrap: [clusterBootstrap(rows, pooledMean, options), 0],
    };
  };
  return { name: `${people} people, 3 to 14 rows each`, study };
}
