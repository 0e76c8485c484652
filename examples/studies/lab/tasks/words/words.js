// @ts-check
/**
 * @param {string} text
 * @param {number} howMany
 */
function commonest(text, howMany) {
  const counts = new Map();
  for (const word of text.split(' ')) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts.keys()].slice(0, howMany);
}

module.exports = { commonest };
