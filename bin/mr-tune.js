#!/usr/bin/env node
const { readFileSync } = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { cacheFile, load } = require('./load.js');

const { main } = load(readFileSync(cacheFile));
// Node 20's one optimising compiler starts so early, and inlines so much, that a short run ends before
// it pays off. The flags are set after loading, since V8 ignores a cache made under others.
if (process.versions.node.startsWith('20.')) {
  setFlagsFromString('--interrupt-budget=200000 --max-inlined-bytecode-size-cumulative=150');
}
main(process.argv.slice(2));
