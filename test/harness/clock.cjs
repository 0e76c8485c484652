// Loaded into every process of a run, so that all of them see the wall clock jump together.
const { readFileSync } = require('node:fs');

const realNow = Date.now;
Date.now = () => realNow() + Number(readFileSync(process.env.HARNESS_CLOCK, 'utf8'));
