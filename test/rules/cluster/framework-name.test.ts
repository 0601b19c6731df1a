import { describe, expect } from 'vitest';
import { frameworkName } from '../../../src/rules/cluster/framework-name.js';
import { LOCAL, MAPRED, SHUFFLE, testRule, YARN } from '../cases.js';

describe('framework-name', () => {
  testRule(frameworkName, {
    valid: [
      [MAPRED, 'mapreduce.task.io.sort.mb=64'],
      [YARN, SHUFFLE],
      ['mapreduce.framework.name=yarn-tez'],
      { config: [MAPRED, YARN, SHUFFLE], job: {} },
    ],
    invalid: [
      { config: [MAPRED, LOCAL, YARN, SHUFFLE], severity: 'warning', line: 2 },
      {
        config: ['mapreduce.framework.name=Yarn'],
        severity: 'error',
        change: { 'mapreduce.framework.name': 'yarn' },
      },
      {
        config: [MAPRED, 'mapreduce.framework.name=yarn ', YARN],
        severity: 'error',
        hadoopError: expect.stringContaining('Cannot initialize Cluster'),
      },
    ],
  });
});
