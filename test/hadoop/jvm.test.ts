import { expect, it } from 'vitest';
import { layOutHeap } from '../../src/hadoop/jvm-heap.js';
import { parseJvmOptions, withMaxHeap } from '../../src/hadoop/jvm-options.js';
import { MB } from '../support/jobs.js';

// Runtime.maxMemory() on JDK 17.
it.each([
  ['-Xmx819m -XX:+UseG1GC', 820 * MB],
  ['-Xmx200m -XX:+UseSerialGC', 202768384],
  ['-Xmx5000m -XX:+UseSerialGC', 5068161024],
  ['-Xmx200m -XX:+UseParallelGC', 186646528],
  ['-Xmx5000m -XX:+UseParallelGC', 4660396032],
  ['-Xmx1g -Xms1g -XX:+UseParallelGC', 1029177344],
  ['-Xmx64m -Xmx1024M', 1024 * MB],
])('gives %s its usable heap', (text, usable) => {
  const options = parseJvmOptions(text);
  expect(layOutHeap(options.maxHeap!, options, 17).usable).toBe(usable);
});

it.each([
  ['', '-Xmx800m'],
  ['-server -Xmx200m -Dx="a b"', '-server -Xmx800m -Dx="a b"'],
  ['-Xms2g -Xmx2g', '-Xms800m -Xmx800m'],
  ['-Xms100m -Dopts=-Xmx1g', '-Xms100m -Dopts=-Xmx1g -Xmx800m'],
])('sets the heap in %j and keeps the rest', (text, changed) => {
  expect(withMaxHeap(text, 800 * MB)).toBe(changed);
});
