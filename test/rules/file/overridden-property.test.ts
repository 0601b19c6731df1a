import { describe } from 'vitest';
import { overriddenProperty } from '../../../src/rules/file/overridden-property.js';
import { MAPRED, testRule, YARN } from '../cases.js';

describe('overridden-property', () => {
  testRule(overriddenProperty, {
    valid: [
      [MAPRED, 'mapreduce.task.io.sort.mb=64', YARN, 'mapreduce.task.io.sort.mb=64'],
      [
        MAPRED,
        'mapreduce.task.io.sort.mb=64',
        '# candidate.properties',
        'mapreduce.task.io.sort.mb=32',
      ],
    ],
    invalid: [
      {
        config: [MAPRED, 'mapreduce.task.io.sort.mb=64', YARN, 'mapreduce.task.io.sort.mb=32'],
        severity: 'warning',
        file: 'mapred-site.xml',
      },
      {
        config: [
          MAPRED,
          'mapreduce.task.io.sort.mb=64 final',
          '# candidate.properties',
          'mapreduce.task.io.sort.mb=32',
        ],
        severity: 'warning',
        file: 'candidate.properties',
      },
    ],
  });
});
