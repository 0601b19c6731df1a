import { describe } from 'vitest';
import { heapNotSet } from '../../../src/rules/cluster/heap-not-set.js';
import { testRule } from '../cases.js';

describe('heap-not-set', () => {
  testRule(heapNotSet, {
    valid: [
      ['mapreduce.map.memory.mb=2048', 'mapreduce.map.java.opts=-verbose:gc'],
      ['# Hadoop 2.6', 'mapreduce.map.memory.mb=0', 'mapreduce.map.java.opts=-verbose:gc'],
      [
        'yarn.app.mapreduce.am.resource.mb=2048',
        'yarn.app.mapreduce.am.command-opts=-XX:MaxRAMPercentage=75',
      ],
    ],
    invalid: [
      {
        config: [
          '# Hadoop 2.7',
          'mapreduce.map.memory.mb=2048',
          'mapreduce.map.java.opts=-verbose:gc',
        ],
        severity: 'warning',
        change: { 'mapreduce.map.java.opts': '-verbose:gc -Xmx1638m' },
      },
    ],
  });
});
