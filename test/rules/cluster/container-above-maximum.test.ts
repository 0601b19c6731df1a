import { describe, expect } from 'vitest';
import { containerAboveMaximum } from '../../../src/rules/cluster/container-above-maximum.js';
import { MAP_ONLY, MAPRED, SHUFFLE, testRule, YARN } from '../cases.js';

describe('container-above-maximum', () => {
  testRule(containerAboveMaximum, {
    valid: [
      [MAPRED, 'mapreduce.map.memory.mb=16384'],
      [MAPRED, 'mapreduce.map.memory.mb=16384', YARN, 'yarn.resourcemanager.hostname=master'],
      [MAPRED, 'mapreduce.map.memory.mb=8192', YARN, SHUFFLE],
      ['# Hadoop 2.7', 'mapreduce.map.cpu.vcores=8', YARN, SHUFFLE],
      {
        config: [
          'mapreduce.reduce.memory.mb=9000',
          'yarn.scheduler.maximum-allocation-mb=8192',
          MAP_ONLY,
        ],
        job: {},
      },
    ],
    invalid: [
      {
        config: [
          MAPRED,
          'mapreduce.map.memory.mb=16384',
          'mapreduce.map.java.opts=-Xmx12g',
          YARN,
          SHUFFLE,
        ],
        severity: 'error',
        change: { 'mapreduce.map.memory.mb': '8192', 'mapreduce.map.java.opts': '-Xmx6553m' },
      },
      {
        config: [MAPRED, 'mapreduce.reduce.java.opts=-Xmx8g', YARN, SHUFFLE],
        severity: 'error',
        message: expect.stringContaining('10240 MB'),
      },
      {
        config: [MAPRED, YARN, 'yarn.scheduler.maximum-allocation-mb=1024'],
        severity: 'error',
        file: 'yarn-site.xml',
        properties: ['yarn.app.mapreduce.am.resource.mb', 'yarn.scheduler.maximum-allocation-mb'],
      },
      {
        config: ['# Hadoop 2.8', 'mapreduce.map.cpu.vcores=8', YARN, SHUFFLE],
        severity: 'error',
        change: { 'mapreduce.map.cpu.vcores': '4' },
      },
      {
        config: [YARN, 'yarn.scheduler.maximum-allocation-mb=1024'],
        severity: 'warning',
        message: expect.stringContaining('Unless mapred-site.xml'),
      },
      { config: ['mapreduce.map.memory.mb=16384'], severity: 'info', job: {} },
    ],
  });
});
