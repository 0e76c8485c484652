const { deepEqual } = require('node:assert/strict');
const { commonest } = require('./words.js');

deepEqual(commonest('red blue blue', 1), ['blue']);
deepEqual(commonest('Stop. Go, stop!', 2), ['stop', 'go']);
deepEqual(commonest('pear fig apple', 2), ['apple', 'fig']);
deepEqual(commonest('', 3), []);
console.log('All checks pass.');
