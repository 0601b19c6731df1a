import { describe } from 'vitest';
import { nodeSizeNotSet } from '../../../src/rules/cluster/node-size-not-set.js';
import { testRule, YARN } from '../cases.js';

describe('node-size-not-set', () => {
  testRule(nodeSizeNotSet, {
    valid: [
      ['yarn.scheduler.maximum-allocation-mb=32768'],
      [
        YARN,
        'yarn.scheduler.maximum-allocation-mb=32768',
        'yarn.nodemanager.resource.memory-mb=16384',
      ],
      [
        YARN,
        'yarn.scheduler.maximum-allocation-mb=32768',
        'yarn.nodemanager.resource.detect-hardware-capabilities=true',
      ],
    ],
    invalid: [
      {
        config: [
          '# Hadoop 2.7',
          YARN,
          'yarn.scheduler.maximum-allocation-mb=32768',
          'yarn.nodemanager.resource.detect-hardware-capabilities=true',
        ],
        severity: 'warning',
        line: 2,
      },
    ],
  });
});
