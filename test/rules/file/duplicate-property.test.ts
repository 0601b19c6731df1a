import { describe } from 'vitest';
import { duplicateProperty } from '../../../src/rules/file/duplicate-property.js';
import { MAPRED, testRule, YARN } from '../cases.js';

describe('duplicate-property', () => {
  testRule(duplicateProperty, {
    valid: [
      [MAPRED, 'mapreduce.task.io.sort.mb=64', YARN, 'mapreduce.task.io.sort.mb=32'],
      [
        '# query.hql',
        'set mapreduce.task.io.sort.mb=64;',
        'select 1;',
        'set mapreduce.task.io.sort.mb=32;',
      ],
    ],
    invalid: [
      {
        config: [MAPRED, 'mapreduce.task.io.sort.mb=64', 'io.sort.mb=32'],
        severity: 'warning',
        line: 2,
        fix: { remove: true },
      },
      {
        config: [MAPRED, 'mapreduce.task.io.sort.mb=64 final', 'mapreduce.task.io.sort.mb=32'],
        severity: 'warning',
        line: 3,
        fix: { remove: true },
      },
      {
        config: [MAPRED, 'mapreduce.task.io.sort.mb=64', 'mapreduce.task.io.sort.mb=64'],
        severity: 'info',
        line: 2,
      },
    ],
  });
});
