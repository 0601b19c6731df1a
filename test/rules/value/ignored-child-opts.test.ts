import { describe, expect } from 'vitest';
import { ignoredChildOpts } from '../../../src/rules/value/ignored-child-opts.js';
import { testRule } from '../cases.js';

describe('ignored-child-opts', () => {
  testRule(ignoredChildOpts, {
    valid: [
      ['mapred.child.java.opts=-Xmx2g'],
      ['mapred.child.java.opts=-Xmx2g', 'mapreduce.map.java.opts=-Xmx1g'],
    ],
    invalid: [
      {
        config: [
          'mapred.child.java.opts=-Xmx2g',
          'mapreduce.map.java.opts=-Xmx1g',
          'mapreduce.reduce.java.opts=-Xmx4g',
        ],
        severity: 'warning',
        message: expect.stringContaining('1024 MB, not 2048 MB'),
      },
      {
        config: ['mapred.child.java.opts=-Xmx2g', 'mapreduce.map.java.opts=-verbose:gc'],
        severity: 'warning',
        message: expect.stringContaining('820 MB, not 2048 MB'),
      },
      {
        config: [
          'mapred.child.java.opts=-Xmx200m',
          'mapreduce.map.java.opts=-Xmx1g',
          'mapreduce.reduce.java.opts=-Xmx1g',
        ],
        severity: 'info',
        line: 1,
      },
    ],
  });
});
