import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatPrice, percentOf } from '../src/money.js';

test('a discount is rounded down to a whole cent', () => {
  assert.equal(percentOf(1299, 25), 324);
});

test('a discount above the price is refused', () => {
  assert.throws(() => percentOf(1299, 120), RangeError);
});

test('a price is shown in euros', () => {
  assert.equal(formatPrice(1450, 'en'), '€14.50');
});
