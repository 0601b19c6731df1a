import { describe } from 'vitest';
import { unreadableFile } from '../../../src/rules/file/unreadable-file.js';
import { MAPRED, testRule } from '../cases.js';

describe('unreadable-file', () => {
  testRule(unreadableFile, {
    valid: [[MAPRED]],
    invalid: [
      {
        config: [
          MAPRED,
          '<configuration>',
          '<property><name>a</name><value>b&c</value></property>',
          '</configuration>',
        ],
        severity: 'error',
        file: 'mapred-site.xml',
        line: 2,
      },
    ],
  });
});
