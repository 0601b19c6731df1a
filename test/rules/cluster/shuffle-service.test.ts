import { describe, expect } from 'vitest';
import { shuffleService } from '../../../src/rules/cluster/shuffle-service.js';
import { MAPRED, ON_YARN, testRule, YARN } from '../cases.js';

describe('shuffle-service', () => {
  testRule(shuffleService, {
    valid: [
      [MAPRED, ON_YARN],
      { config: ['mapreduce.task.io.sort.mb=64'], job: {} },
      [
        YARN,
        'yarn.nodemanager.aux-services=spark_shuffle',
        'yarn.nodemanager.aux-services.spark_shuffle.class=org.apache.spark.network.yarn.YarnShuffleService',
      ],
      [
        MAPRED,
        ON_YARN,
        'mapreduce.application.classpath=$MR2_CLASSPATH',
        YARN,
        'yarn.scheduler.minimum-allocation-mb=1024',
      ],
    ],
    invalid: [
      {
        config: [MAPRED, ON_YARN, YARN, 'yarn.nodemanager.resource.memory-mb=4096'],
        severity: 'error',
        hadoopError: expect.stringContaining('The auxService:mapreduce_shuffle does not exist'),
      },
      {
        config: [YARN, 'yarn.nodemanager.aux-services=mapreduce.shuffle'],
        severity: 'error',
        change: { 'yarn.nodemanager.aux-services': 'mapreduce_shuffle' },
      },
      {
        config: ['yarn.nodemanager.aux-services=mapreduce_shuffle, spark_shuffle'],
        severity: 'error',
        change: { 'yarn.nodemanager.aux-services': 'mapreduce_shuffle,spark_shuffle' },
      },
      {
        config: [YARN, 'yarn.nodemanager.aux-services=mapreduce_shufle'],
        severity: 'error',
        change: { 'yarn.nodemanager.aux-services': 'mapreduce_shuffle' },
      },
      {
        config: [YARN, 'yarn.nodemanager.aux-services=mapreduce_shuffle,spark_shuffle'],
        severity: 'error',
        properties: [
          'yarn.nodemanager.aux-services',
          'yarn.nodemanager.aux-services.spark_shuffle.class',
        ],
      },
      {
        config: [MAPRED, ON_YARN, YARN, 'yarn.resourcemanager.hostname=master'],
        severity: 'warning',
        outcome: 'at-risk',
      },
    ],
  });
});
