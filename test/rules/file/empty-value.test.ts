import { describe, expect } from 'vitest';
import { emptyValue } from '../../../src/rules/file/empty-value.js';
import { MAPRED, testRule } from '../cases.js';

describe('empty-value', () => {
  testRule(emptyValue, {
    valid: [[MAPRED, 'mapreduce.map.env=']],
    invalid: [
      {
        config: [MAPRED, 'mapreduce.task.io.sort.mb='],
        severity: 'warning',
        message: expect.stringContaining('"100"'),
      },
    ],
  });
});
