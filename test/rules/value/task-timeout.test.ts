import { describe } from 'vitest';
import { taskTimeout } from '../../../src/rules/value/task-timeout.js';
import { testRule } from '../cases.js';

describe('task-timeout', () => {
  testRule(taskTimeout, {
    valid: [['mapreduce.task.timeout=60000']],
    invalid: [
      {
        config: ['mapred.task.timeout=600'],
        severity: 'warning',
        change: { 'mapreduce.task.timeout': '600000' },
      },
      { config: ['mapreduce.task.timeout=0'], severity: 'info', line: 1 },
    ],
  });
});
