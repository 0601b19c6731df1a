#!/usr/bin/env node
const { readFileSync } = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { cacheFile, load } = require('./load.js');

const { main } = load(readFileSync(cacheFile));
// Node 20 optimises functions so early that a short run spends more CPU on compiling than on its work.
// Later releases have no such flag. It is set after loading, since V8 ignores a cache made under others.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=700000');
main(process.argv.slice(2));
