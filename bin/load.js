const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const dist = join(__dirname, '..', 'dist');
const filename = join(dist, 'cli.js');

exports.cacheFile = join(dist, 'cli.cache');

/** Loads the built CLI with its compiled code, which halves start-up. V8 ignores another version's. */
exports.load = (cachedData) => {
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  const cli = { exports: {} };
  script.runInThisContext()(cli, require, filename, dist);
  return { script, main: cli.exports.main };
};
