const { deepEqual } = require('node:assert/strict');
const { pageOf } = require('./pages.js');

const letters = ['a', 'b', 'c', 'd', 'e'];
deepEqual(pageOf(letters, 1, 2), { items: ['a', 'b'], pageCount: 3 });
deepEqual(pageOf(letters, 3, 2), { items: ['e'], pageCount: 3 });
deepEqual(pageOf(letters, 9, 2), { items: ['e'], pageCount: 3 });
deepEqual(pageOf([], 1, 2), { items: [], pageCount: 1 });
console.log('All checks pass.');
