const { equal } = require('node:assert/strict');
const { formatDuration } = require('./duration.js');

equal(formatDuration(3725), '1 h 2 min 5 s');
equal(formatDuration(3605), '1 h 5 s');
equal(formatDuration(120), '2 min');
equal(formatDuration(0), '0 s');
console.log('All checks pass.');
