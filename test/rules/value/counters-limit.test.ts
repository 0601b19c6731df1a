import { describe } from 'vitest';
import { countersLimit } from '../../../src/rules/value/counters-limit.js';
import { MAPRED, testRule } from '../cases.js';

describe('counters-limit', () => {
  testRule(countersLimit, {
    valid: [[MAPRED, 'mapreduce.job.counters.max=1000']],
    invalid: [
      {
        config: ['mapreduce.job.counters.limit=1000'],
        severity: 'warning',
        hadoopError: 'Too many counters: 121 max=120',
      },
      {
        config: [MAPRED, 'mapreduce.job.counters.max=20'],
        severity: 'warning',
        outcome: 'at-risk',
      },
    ],
  });
});
