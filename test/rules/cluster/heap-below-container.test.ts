import { describe } from 'vitest';
import { heapBelowContainer } from '../../../src/rules/cluster/heap-below-container.js';
import { MAPRED, testRule } from '../cases.js';

describe('heap-below-container', () => {
  testRule(heapBelowContainer, {
    valid: [
      [MAPRED, 'mapreduce.map.memory.mb=4096'],
      ['# Hadoop 2.7', 'mapreduce.map.memory.mb=4096'],
      ['mapreduce.map.memory.mb=3072', 'mapreduce.map.java.opts=-Xmx1g'],
      {
        config: ['mapreduce.map.memory.mb=4096', 'mapreduce.map.java.opts=-Xmx512m'],
        job: { reserve: { offHeap: 3 * 2 ** 30 } },
      },
    ],
    invalid: [
      {
        config: ['# Hadoop 2.7', MAPRED, 'mapreduce.map.memory.mb=2048'],
        severity: 'warning',
        change: { 'mapreduce.map.java.opts': '-Xmx1638m' },
      },
      {
        config: [MAPRED, 'yarn.app.mapreduce.am.resource.mb=8192'],
        severity: 'warning',
        change: { 'yarn.app.mapreduce.am.command-opts': '-Xmx6553m' },
      },
    ],
  });
});
