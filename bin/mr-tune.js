#!/usr/bin/env node
const { readFileSync } = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { cacheFile, load } = require('./load.js');

const { main } = load(readFileSync(cacheFile));
// V8 optimises so early, and inlines so much, that a short run ends before it pays off. It complains of
// flags that it does not know, so only measured releases get them.
const OPTIMISE_LATER = {
  20: '--interrupt-budget=200000',
  22: '--invocation-count-for-turbofan=8000',
  24: '--invocation-count-for-turbofan=8000',
}[parseInt(process.versions.node)];
// After loading, since V8 ignores a cache made under other flags.
if (OPTIMISE_LATER)
  setFlagsFromString(`${OPTIMISE_LATER} --max-inlined-bytecode-size-cumulative=150`);
main(process.argv.slice(2));
