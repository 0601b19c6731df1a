import { describe } from 'vitest';
import { uberNeverUsed } from '../../../src/rules/cluster/uber-never-used.js';
import { MAPRED, testRule } from '../cases.js';

describe('uber-never-used', () => {
  testRule(uberNeverUsed, {
    valid: [
      [MAPRED, 'mapreduce.job.ubertask.enable=true'],
      [MAPRED, 'mapreduce.map.memory.mb=4096'],
    ],
    invalid: [
      {
        config: [MAPRED, 'mapreduce.job.ubertask.enable=true', 'mapreduce.reduce.memory.mb=2048'],
        severity: 'warning',
        line: 2,
      },
    ],
  });
});
