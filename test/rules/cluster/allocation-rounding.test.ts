import { describe, expect } from 'vitest';
import { allocationRounding } from '../../../src/rules/cluster/allocation-rounding.js';
import { MAPRED, SHUFFLE, testRule, YARN } from '../cases.js';

describe('allocation-rounding', () => {
  testRule(allocationRounding, {
    valid: [
      [MAPRED, YARN, SHUFFLE],
      [MAPRED, 'mapreduce.map.memory.mb=1100'],
      ['mapreduce.map.memory.mb=1100', 'yarn.scheduler.minimum-allocation-mb=128'],
    ],
    invalid: [
      {
        config: ['mapreduce.map.memory.mb=1100', YARN, SHUFFLE],
        severity: 'warning',
        message: expect.stringContaining('2048 MB'),
      },
      {
        config: [MAPRED, YARN, 'yarn.scheduler.minimum-allocation-mb=8192'],
        severity: 'warning',
        file: 'yarn-site.xml',
      },
      { config: ['mapreduce.map.memory.mb=1536', YARN, SHUFFLE], severity: 'info', line: 1 },
    ],
  });
});
