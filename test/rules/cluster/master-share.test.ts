import { describe } from 'vitest';
import { masterShare } from '../../../src/rules/cluster/master-share.js';
import { MAPRED, SHUFFLE, testRule, YARN } from '../cases.js';

describe('master-share', () => {
  testRule(masterShare, {
    valid: [
      [MAPRED, YARN, 'yarn.nodemanager.resource.memory-mb=8192'],
      [
        MAPRED,
        YARN,
        'yarn.nodemanager.resource.memory-mb=8192',
        '# capacity-scheduler.xml',
        'yarn.scheduler.capacity.maximum-am-resource-percent=0.5',
      ],
      [
        MAPRED,
        YARN,
        'yarn.nodemanager.resource.memory-mb=8192',
        'yarn.resourcemanager.hostname=master',
        '# capacity-scheduler.xml',
        'yarn.scheduler.capacity.maximum-am-resource-percent=0.1',
      ],
    ],
    invalid: [
      {
        config: [
          MAPRED,
          YARN,
          'yarn.nodemanager.resource.memory-mb=8192',
          '# capacity-scheduler.xml',
          'yarn.scheduler.capacity.maximum-am-resource-percent=0.1',
        ],
        severity: 'warning',
        change: { 'yarn.scheduler.capacity.maximum-am-resource-percent': '0.5' },
      },
      {
        config: [
          MAPRED,
          YARN,
          SHUFFLE,
          '# capacity-scheduler.xml',
          'yarn.scheduler.capacity.maximum-am-resource-percent=0.1',
          'yarn.scheduler.capacity.node-locality-delay=40',
        ],
        severity: 'info',
        line: 2,
      },
    ],
  });
});
