import { describe, expect } from 'vitest';
import { deadProperty } from '../../../src/rules/file/dead-property.js';
import { testRule } from '../cases.js';

describe('dead-property', () => {
  testRule(deadProperty, {
    valid: [['mapreduce.task.io.sort.mb=64']],
    invalid: [
      {
        config: ['mapred.inmem.merge.threshold=0'],
        severity: 'warning',
        properties: ['mapreduce.reduce.merge.inmem.threshold'],
        fix: { remove: true },
      },
      { config: ['mapred.job.reuse.jvm.num.tasks=-1'], severity: 'warning', line: 1 },
      { config: ['mapreduce.reduce.merge.inmem.threshold=1000'], severity: 'info', line: 1 },
      {
        config: [
          'mapreduce.job.jvm.numtasks=20',
          'mapreduce.application.classpath=/usr/share/aws/emr/emrfs/lib/*',
        ],
        severity: 'info',
        line: 1,
      },
      {
        config: ['mapred.job.tracker=a:8021', 'mapreduce.jobtracker.http.address=a:50030'],
        severity: 'info',
        message: expect.stringContaining('and mapreduce.jobtracker.http.address are'),
      },
    ],
  });
});
