import { KEY } from '../../hadoop/keys.js';
import { formatCount, formatPercent } from '../../text/units.js';
import type { Rule } from '../rule.js';
import { onRun } from './support/past-run.js';

const NOTABLE = { records: 10_000, removed: 0.05 };

export const uselessCombiner: Rule = {
  name: 'useless-combiner',
  docs: {
    summary: "The run's combiner removed almost no records.",
    why: 'It reads, groups and writes every record again at each spill, which pays only when keys repeat within one map.',
    example: '# A run with Combine input records=1000000 and Combine output records=998000',
    fix: 'Take the combiner out of the job.',
    silence:
      'When it shrinks the values rather than their number, or other inputs repeat their keys more.',
  },
  check: onRun(({ observed, job, settings }) => {
    const {
      combineInputRecords: given = 0,
      combineOutputRecords: left = 0,
      mapOutputRecords = given,
    } = observed;
    // A record may pass through the combiner more than once, so removals are set against the maps' output.
    const removed = Math.max(0, given - left) / Math.min(given, mapOutputRecords);
    if (job.combiner === false || given < NOTABLE.records || !(removed < NOTABLE.removed))
      return undefined;
    return {
      severity: 'warning',
      message: `The combiner read ${formatCount(given)} records and removed ${formatPercent(removed)} of the map output. The job would be faster without it.`,
      properties: [
        settings.isSet(KEY.oldApiCombiner) ? KEY.oldApiCombiner : 'mapreduce.job.combine.class',
      ],
    };
  }),
};
