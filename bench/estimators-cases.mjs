/** A small trial with varying probabilities, unequal participants and missing outcomes. */
export function sampleTrial(random) {
  const lines = ['participant,group,available,treated,probability,moment,before,outcome'];
  for (let person = 10; person < 26; person++) {
    const level = random.normal();
    for (let left = 20 + random.below(20); left > 0; left--) {
      const moment = ['commit', 'pause', 'save'][random.below(3)];
      const before = random.normal();
      const available = random.chance(0.8);
      const probability = available ? (before > 0 ? 0.3 : 0.65) : 0;
      const treated = random.chance(probability);
      const effect = treated ? (moment === 'commit' ? 0.8 : 0.2) : 0;
      const outcome = (level + before + effect + random.normal()).toFixed(4);
      const design = [+available, +treated, probability, moment, before.toFixed(4)];
      const group = person % 3 === 0 ? 'a' : 'b';
      lines.push([`p${person}`, group, ...design, random.chance(0.05) ? '' : outcome].join());
    }
  }
  return `${lines.join('\n')}\n`;
}

/** For each figure: the command line that follows the table, and its place in the result. */
export const CROSS_CHECKS = {
  plain: ['effect', (it) => it],
  controlled: ['effect --control before --control moment', (it) => it],
  numericModerator: ['effect --moderator before', (it) => it.moderators[0]],
  labelModerator: ['effect --control before --moderator moment', (it) => it.moderators[1]],
  paired: ['contrast --condition moment', (it) => it.contrasts[0]],
  unpaired: ['contrast --condition group', (it) => it.contrasts[0]],
  ips: ['off-policy-table --target 1', (it) => it.ips.value],
  snips: ['off-policy-table --target 1', (it) => it.snips.value],
};

export const figuresOf = ({ estimate, standardError, low, high }) => [
  estimate,
  standardError,
  low,
  high,
];
