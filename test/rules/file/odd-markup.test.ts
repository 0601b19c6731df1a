import { describe } from 'vitest';
import { oddMarkup } from '../../../src/rules/file/odd-markup.js';
import { MAPRED, testRule } from '../cases.js';

describe('odd-markup', () => {
  testRule(oddMarkup, {
    valid: [
      [MAPRED, '<configuration><property name="mapreduce.job.maps" value="4"/></configuration>'],
    ],
    invalid: [
      {
        config: [
          '# Hadoop 2.8',
          MAPRED,
          '<configuration><property name="mapreduce.job.maps" value="4"/></configuration>',
        ],
        severity: 'warning',
        properties: ['mapreduce.job.maps'],
      },
    ],
  });
});
