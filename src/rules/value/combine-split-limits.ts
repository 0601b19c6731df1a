import { KEY } from '../../hadoop/keys.js';
import type { Rule } from '../rule.js';

const PER_NODE = `${KEY.splitMin}.per.node`;
const PER_RACK = `${KEY.splitMin}.per.rack`;

/** In the order of `CombineFileInputFormat.getSplits`: the first must not exceed the second. */
const ORDERS = [
  [PER_NODE, KEY.splitMax, 'pernode', 'maximum split size'],
  [PER_RACK, KEY.splitMax, 'per rack', 'maximum split size'],
  [PER_NODE, PER_RACK, 'per node', 'minimum split size per rack'],
] as const;

export const combineSplitLimits: Rule = {
  name: 'combine-split-limits',
  docs: {
    summary: 'The split sizes for combined input contradict each other.',
    why: 'CombineFileInputFormat, which Hive uses by default, needs the minimum per node to be at most the minimum per rack, and both at most the maximum. Otherwise the job cannot be submitted. Other input formats ignore both minimums.',
    example: `${PER_NODE}=256000000\n${KEY.splitMax}=128000000`,
    fix: 'Keep the minimum per node ≤ the minimum per rack ≤ the maximum.',
    silence: 'When no job combines its input.',
  },
  check({ settings, job }) {
    if (job && job.input.format !== 'combine') return [];
    const size = (name: string): number => settings.number(name) ?? 0;
    const broken = ORDERS.find(([low, high]) => size(high) !== 0 && size(low) > size(high));
    if (!broken) return [];
    const [low, high, lowText, highText] = broken;
    return [
      {
        severity: job ? 'error' : 'warning',
        message: `${low} is ${size(low)}, above the ${size(high)} of ${high}, so a job with combined input cannot be submitted.`,
        properties: [low, high],
        hadoopError: `Minimum split size ${lowText} ${size(low)} cannot be larger than ${highText} ${size(high)}`,
        change: { [low]: String(size(high)) },
      },
    ];
  },
};
