import { describe } from 'vitest';
import { deprecatedProperty } from '../../../src/rules/file/deprecated-property.js';
import { testRule } from '../cases.js';

describe('deprecated-property', () => {
  testRule(deprecatedProperty, {
    valid: [['mapred.child.java.opts=-Xmx1g']],
    invalid: [
      { config: ['io.sort.mb=64'], severity: 'info', fix: { rename: 'mapreduce.task.io.sort.mb' } },
      { config: ['mapred.job.name=sort'], severity: 'info', fix: { rename: 'mapreduce.job.name' } },
      {
        config: ['mapred.job.name=sort', 'mapreduce.job.name=other'],
        severity: 'info',
        fix: undefined,
      },
    ],
  });
});
