// Plain JavaScript with typed comments, so that Node tests it with no build step.

/**
 * @param {number} cents
 * @param {number} percent
 */
export function percentOf(cents, percent) {
  const share = percent / 100;
  if (share < 0 || share > 1) {
    throw new RangeError(`A discount of ${percent}% is not possible.`);
  }
  return Math.floor(cents * share);
}

/**
 * @param {number} cents
 * @param {string} locale
 */
export function formatPrice(cents, locale) {
  const euros = cents * 0.01;
  return euros.toLocaleString(locale, { style: 'currency', currency: 'EUR' });
}
