import { describe } from 'vitest';
import { unknownClass } from '../../../src/rules/value/unknown-class.js';
import { testRule } from '../cases.js';

describe('unknown-class', () => {
  testRule(unknownClass, {
    valid: [
      [
        'mapreduce.map.output.compress=true',
        'mapreduce.map.output.compress.codec=com.hadoop.compression.lzo.LzoCodec',
      ],
      [
        'mapreduce.map.output.compress=true',
        'mapreduce.map.output.compress.codec=org.apache.hadoop.io.compress.LzoCodec',
      ],
      [
        'mapreduce.map.output.compress=true',
        'mapreduce.map.output.compress.codec=com.example.SnappyCodec',
      ],
    ],
    invalid: [
      {
        config: [
          'mapreduce.map.output.compress=true',
          'mapreduce.map.output.compress.codec=org.apache.hadoop.io.compress.SnapyCodec',
        ],
        severity: 'error',
        hadoopError:
          'java.lang.ClassNotFoundException: Class org.apache.hadoop.io.compress.SnapyCodec not found',
      },
      {
        config: [
          'mapreduce.map.output.compress=true',
          'mapreduce.map.output.compress.codec=snappy',
        ],
        severity: 'error',
        change: {
          'mapreduce.map.output.compress.codec': 'org.apache.hadoop.io.compress.SnappyCodec',
        },
      },
      {
        config: [
          'mapreduce.map.output.compress=true',
          'mapreduce.map.output.compress.codec=org.apache.hadoop.io.compress.GZipCodec',
        ],
        severity: 'error',
        change: {
          'mapreduce.map.output.compress.codec': 'org.apache.hadoop.io.compress.GzipCodec',
        },
      },
      {
        config: ['yarn.resourcemanager.scheduler.class=org.apache.hadoop.mapred.FairScheduler'],
        severity: 'error',
        line: 1,
      },
      { config: ['mapreduce.map.output.compress.codec=snappy'], severity: 'warning', line: 1 },
    ],
  });
});
