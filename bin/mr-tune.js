#!/usr/bin/env node
const { readFileSync } = require('node:fs');
const { cacheFile, load } = require('./load.js');

load(readFileSync(cacheFile)).main(process.argv.slice(2));
