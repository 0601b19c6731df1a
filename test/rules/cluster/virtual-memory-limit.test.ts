import { describe, expect } from 'vitest';
import { virtualMemoryLimit } from '../../../src/rules/cluster/virtual-memory-limit.js';
import { MAPRED, SHUFFLE, testRule, YARN } from '../cases.js';

describe('virtual-memory-limit', () => {
  testRule(virtualMemoryLimit, {
    valid: [
      ['# Hadoop 2.7', MAPRED, YARN, SHUFFLE],
      { config: ['# Hadoop 3.1', 'mapreduce.map.memory.mb=1024'], job: {} },
      [
        '# Hadoop 3.3',
        'mapreduce.map.memory.mb=512',
        YARN,
        'yarn.scheduler.minimum-allocation-mb=256',
      ],
      [
        '# Hadoop 3.1',
        'mapreduce.map.memory.mb=512',
        YARN,
        'yarn.scheduler.minimum-allocation-mb=256',
        'yarn.nodemanager.vmem-pmem-ratio=5',
      ],
      {
        config: [
          '# Hadoop 2.7',
          'mapreduce.map.memory.mb=1024',
          'mapreduce.map.java.opts=-Xmx820m',
          YARN,
          SHUFFLE,
        ],
        job: { java: 7 },
      },
    ],
    invalid: [
      {
        config: [
          '# Hadoop 2.7',
          'mapreduce.map.memory.mb=1024',
          'mapreduce.map.java.opts=-Xmx820m',
          YARN,
          SHUFFLE,
        ],
        severity: 'warning',
        outcome: 'at-risk',
        change: { 'yarn.nodemanager.vmem-check-enabled': 'false' },
      },
      { config: ['# Hadoop 3.1', MAPRED, YARN, SHUFFLE], severity: 'info', outcome: undefined },
      {
        config: [
          'mapreduce.map.memory.mb=1024',
          YARN,
          'yarn.nodemanager.resource.memory.enforced=false',
        ],
        severity: 'warning',
        hadoopError: expect.stringContaining('VIRTUAL'),
      },
    ],
  });
});
