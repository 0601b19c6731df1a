import { KEY } from '../../hadoop/keys.js';
import { formatBytes } from '../../text/units.js';
import type { Rule } from '../rule.js';

/** Fewer blocks than this in one map are no great loss. */
const NOTABLE_BLOCKS = 4;

export const unsplittableInput: Rule = {
  name: 'unsplittable-input',
  docs: {
    summary: 'A large file cannot be split, so one map reads all of it.',
    why: "Of Hadoop's own codecs only bzip2 can be split. A gzip file is one split whatever its size and the split settings.",
    example:
      '# With input: { files: [10GB], splittable: false }\nmapreduce.input.fileinputformat.split.maxsize=134217728',
    fix: 'Store the input as many files, with bzip2, or in a container format such as SequenceFile.',
    silence: 'When a file must be read whole.',
  },
  check({ job, prediction }) {
    const bytes = prediction?.maps.groups[0]?.inputBytes ?? 0;
    if (job?.input.splittable !== false || !prediction) return [];
    if (bytes < NOTABLE_BLOCKS * (job.input.blockSize ?? prediction.tuning.blockSize)) return [];
    return [
      {
        severity: 'warning',
        message: `One map reads ${formatBytes(bytes)}, because the input cannot be split. No setting changes that; store it as smaller files or with bzip2.`,
        properties: [KEY.splitMax],
        location: job.locate(['input', 'splittable']),
      },
    ];
  },
};
