import { describe } from 'vitest';
import { invalidBoolean } from '../../../src/rules/value/invalid-boolean.js';
import { testRule } from '../cases.js';

describe('invalid-boolean', () => {
  testRule(invalidBoolean, {
    valid: [['mapreduce.map.output.compress= TRUE']],
    invalid: [
      {
        config: ['mapreduce.map.output.compress=yes'],
        severity: 'warning',
        change: { 'mapreduce.map.output.compress': 'true' },
      },
      {
        config: ['yarn.nodemanager.vmem-check-enabled=0'],
        severity: 'warning',
        change: { 'yarn.nodemanager.vmem-check-enabled': 'false' },
      },
      {
        config: ['mapreduce.map.output.compress=off'],
        severity: 'info',
        change: { 'mapreduce.map.output.compress': 'false' },
      },
    ],
  });
});
