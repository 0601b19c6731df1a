import { describe, expect } from 'vitest';
import { wrongFile } from '../../../src/rules/file/wrong-file.js';
import { MAPRED, testRule, YARN } from '../cases.js';

describe('wrong-file', () => {
  testRule(wrongFile, {
    valid: [
      [YARN, 'mapreduce.task.io.sort.mb=64'],
      [MAPRED, 'yarn.app.mapreduce.am.resource.mb=2048'],
      ['yarn.nodemanager.resource.memory-mb=4096'],
    ],
    invalid: [
      {
        config: ['# core-site.xml', 'mapreduce.task.io.sort.mb=64'],
        severity: 'warning',
        message: expect.stringContaining('mapred-site.xml'),
      },
      {
        config: [MAPRED, 'yarn.log-aggregation-enable=true'],
        severity: 'warning',
        message: expect.stringContaining('yarn-site.xml'),
      },
      {
        config: ['# query.hql', 'set yarn.nodemanager.vmem-check-enabled=false;'],
        severity: 'warning',
        line: 1,
      },
      { config: [MAPRED, 'yarn.scheduler.minimum-allocation-mb=1024'], severity: 'info', line: 2 },
    ],
  });
});
