import { describe, expect } from 'vitest';
import { unknownProperty } from '../../../src/rules/file/unknown-property.js';
import { testRule, YARN } from '../cases.js';

describe('unknown-property', () => {
  testRule(unknownProperty, {
    valid: [
      ['myapp.map.memory.mb=1'],
      ['tez.runtime.io.sort.mb=100'],
      ['mapreduce.map.java.opts.max.heap=800'],
      ['yarn.resourcemanager.hostname.rm1=a'],
      ['yarn.scheduler.capacity.root.etl.capacity=50'],
      ['mapreduce.map.opts=-Xmx1g', 'mapreduce.map.java.opts=${mapreduce.map.opts}'],
    ],
    invalid: [
      {
        config: ['task.io.sort.mb=25', 'mapreduce.job.reduces=2'],
        properties: ['mapreduce.task.io.sort.mb'],
      },
      {
        config: ['mapreduce.map.memroy.mb=2048'],
        severity: 'warning',
        properties: ['mapreduce.map.memory.mb'],
      },
      {
        config: ['mapreduce.map.memory=2048'],
        severity: 'warning',
        properties: ['mapreduce.map.memory.mb'],
      },
      {
        config: ['mapreduce.io.sort.mb=256'],
        severity: 'warning',
        properties: ['mapreduce.task.io.sort.mb'],
      },
      {
        config: ['mapreduce.child.java.opts=-Xmx1g'],
        severity: 'warning',
        properties: ['mapred.child.java.opts'],
      },
      {
        config: ['mapred.framework.name=yarn'],
        severity: 'warning',
        properties: ['mapreduce.framework.name'],
      },
      {
        config: ['Mapreduce.Job.Reduces=4'],
        severity: 'warning',
        properties: ['mapreduce.job.reduces'],
      },
      {
        config: [YARN, 'yarn.nodemanager.resource.memory\u2013mb=4096'],
        severity: 'warning',
        properties: ['yarn.nodemanager.resource.memory-mb'],
        message: expect.stringContaining('U+2013'),
      },
      {
        config: [YARN, 'yarn.nodemanager. aux-services=mapreduce_shuffle'],
        severity: 'warning',
        properties: ['yarn.nodemanager.aux-services'],
      },
      {
        config: [YARN, 'yarn.resourcemanger.hostname=a'],
        severity: 'warning',
        properties: ['yarn.resourcemanager.hostname'],
      },
      {
        config: [
          'yarn.nodemanager.aux-services.mapreduce.shuffle.class=org.apache.hadoop.mapred.ShuffleHandler',
        ],
        severity: 'info',
        line: 1,
      },
    ],
  });
});
