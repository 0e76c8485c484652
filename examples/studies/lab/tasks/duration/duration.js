// @ts-check
const UNITS = [
  { name: 'h', seconds: 3600 },
  { name: 'min', seconds: 60 },
  { name: 's', seconds: 1 },
];

/** @param {number} totalSeconds */
function formatDuration(totalSeconds) {
  const parts = UNITS.map((unit) => `${Math.floor(totalSeconds / unit.seconds)} ${unit.name}`);
  return parts.join(' ');
}

module.exports = { formatDuration };
