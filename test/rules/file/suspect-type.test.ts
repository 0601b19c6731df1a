import { describe } from 'vitest';
import { suspectType } from '../../../src/rules/file/suspect-type.js';
import { testRule } from '../cases.js';

describe('suspect-type', () => {
  testRule(suspectType, {
    valid: [['mapreduce.shuffle.port=13562'], ['yarn.log-aggregation-enable=True']],
    invalid: [
      { config: ['yarn.log-aggregation-enable=yes'], severity: 'warning', line: 1 },
      { config: ['yarn.log-aggregation.retain-seconds=7 days'], severity: 'warning', line: 1 },
    ],
  });
});
