// Runs the common commands once, so that the cache holds the functions that they compile.
import { writeFileSync } from 'node:fs';
import { cacheFile, load } from '../bin/load.js';

const { script, main } = load();
const examples = 'fixtures/examples';
for (const args of [
  ['analyze', `${examples}/sort.yaml`, '-c', `${examples}/sort-500.xml`],
  ['analyze', `${examples}/smallest/job.yaml`, '--json'],
  ['analyze', `${examples}/sort.log`],
  ['recommend', `${examples}/sort.yaml`, '--allow', 'reducers'],
  ['lint', examples],
]) {
  await main(args);
}
writeFileSync(cacheFile, script.createCachedData());
process.exitCode = 0;
