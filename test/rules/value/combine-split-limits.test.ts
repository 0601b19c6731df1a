import { describe } from 'vitest';
import { combineSplitLimits } from '../../../src/rules/value/combine-split-limits.js';
import { testRule } from '../cases.js';

describe('combine-split-limits', () => {
  testRule(combineSplitLimits, {
    valid: [
      [
        'mapreduce.input.fileinputformat.split.minsize.per.node=100',
        'mapreduce.input.fileinputformat.split.minsize.per.rack=100',
        'mapreduce.input.fileinputformat.split.maxsize=100',
      ],
      {
        config: [
          'mapreduce.input.fileinputformat.split.minsize.per.node=200',
          'mapreduce.input.fileinputformat.split.maxsize=100',
        ],
        job: {},
      },
    ],
    invalid: [
      {
        config: [
          'mapreduce.input.fileinputformat.split.minsize.per.node=200',
          'mapreduce.input.fileinputformat.split.minsize.per.rack=100',
        ],
        severity: 'warning',
        line: 1,
      },
      {
        config: [
          'mapreduce.input.fileinputformat.split.minsize.per.node=200',
          'mapreduce.input.fileinputformat.split.maxsize=100',
        ],
        severity: 'error',
        job: { input: { size: 1, format: 'combine' } },
        hadoopError: 'Minimum split size pernode 200 cannot be larger than maximum split size 100',
      },
    ],
  });
});
