import { has } from '../../hadoop/facts.js';
import { KEY } from '../../hadoop/keys.js';
import { formatBytes } from '../../text/units.js';
import type { Rule } from '../rule.js';
import { shuffleFacts } from './shuffle-facts.js';

export const retainedMemoryClamped: Rule = {
  name: 'retained-memory-clamped',
  docs: {
    summary: 'This release keeps at most 2 GiB of map output in memory during reduce().',
    why: 'On Hadoop 2.2.0 to 2.6.0, 2.7.0 and 2.7.1, reduce.input.buffer.percent is a share of the whole heap and the result is cut to 2 GiB. memory.totalbytes does not lift this clamp.',
    example:
      '# Hadoop 2.6.0\nmapreduce.reduce.memory.mb=6144\nmapreduce.reduce.java.opts=-Xmx5000m\nmapreduce.reduce.input.buffer.percent=0.8',
    fix: 'Use more reducers, so that each keeps less, or upgrade to 2.6.1 or 2.7.2.',
    silence: "When no reducer's input is above 2 GiB.",
  },
  check(context) {
    const { settings } = context;
    const facts =
      settings.number(KEY.retainPercent) && has(settings.release, 'shuffleHeapClamp')
        ? shuffleFacts(context)
        : undefined;
    if (!facts?.limits.retainClamped || !facts.heapKnown) return [];
    const asked = facts.tuning.reduce.heap.usable * facts.tuning.retainPercent;
    return [
      {
        severity: 'warning',
        message: `A reducer may keep ${formatBytes(asked)} of input in memory, but this release clamps that to 2 GiB. Only more reducers or Hadoop 2.6.1 or 2.7.2 help.`,
        properties: [KEY.retainPercent],
      },
    ];
  },
};
