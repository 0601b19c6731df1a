import { describe, expect } from 'vitest';
import { containerAboveNode } from '../../../src/rules/cluster/container-above-node.js';
import { MAPRED, testRule, YARN } from '../cases.js';

describe('container-above-node', () => {
  testRule(containerAboveNode, {
    valid: [
      ['mapreduce.map.memory.mb=4096', 'yarn.nodemanager.resource.memory-mb=4096'],
      [
        'mapreduce.map.memory.mb=16384',
        YARN,
        'yarn.nodemanager.resource.detect-hardware-capabilities=true',
      ],
      [MAPRED, YARN, 'yarn.nodemanager.resource.memory-mb=1800'],
    ],
    invalid: [
      {
        config: ['# Hadoop 2.6', MAPRED, YARN, 'yarn.nodemanager.resource.memory-mb=1800'],
        severity: 'error',
        outcome: 'hangs',
        message: expect.stringContaining('rounded up to 2048 MB'),
      },
      {
        config: [
          'mapreduce.map.memory.mb=12288',
          YARN,
          'yarn.scheduler.maximum-allocation-mb=16384',
        ],
        severity: 'error',
        message: expect.stringContaining('only 8192 MB'),
      },
      {
        config: ['mapreduce.reduce.memory.mb=6144'],
        severity: 'error',
        job: { cluster: { memory: 4 * 2 ** 30 } },
        change: { 'mapreduce.reduce.memory.mb': '4096' },
      },
      {
        config: ['mapreduce.map.cpu.vcores=4', 'yarn.nodemanager.resource.cpu-vcores=2'],
        severity: 'error',
        line: 1,
      },
    ],
  });
});
