import { describe } from 'vitest';
import { variableLoop } from '../../../src/rules/file/variable-loop.js';
import { MAPRED, testRule } from '../cases.js';

describe('variable-loop', () => {
  testRule(variableLoop, {
    valid: [
      ['mapreduce.map.java.opts=${opts}', 'opts=-Xmx1g'],
      ['mapreduce.map.java.opts=${mapreduce.map.java.opts}'],
    ],
    invalid: [
      {
        config: ['# Hadoop 2.7', 'mapreduce.map.java.opts=${mapreduce.map.java.opts}'],
        severity: 'error',
        properties: ['mapreduce.map.java.opts'],
      },
      { config: [MAPRED, 'a=${b}', 'b=${a}'], severity: 'warning', line: 2 },
    ],
  });
});
