import { group } from './property.js';

export const REDUCE_SIDE = group('mapred-site', 'task', {
  'mapreduce.reduce.shuffle.input.buffer.percent': {
    type: 'float',
    range: { above: 0, max: 1 },
    default: '0.70',
    oldNames: ['mapred.job.shuffle.input.buffer.percent'],
    meaning: "The share of a reducer's heap that holds fetched map outputs: the shuffle buffer.",
    traps: [
      'Up to 2.6.0, and in 2.7.0 and 2.7.1, the heap counts as 2 GiB at most.',
      'The buffer can overshoot by one map output, so a high share runs out of heap.',
    ],
  },
  'mapreduce.reduce.shuffle.merge.percent': {
    type: 'float',
    range: { above: 0, max: 1 },
    default: '0.66',
    oldNames: ['mapred.job.shuffle.merge.percent'],
    meaning: 'The share of the shuffle buffer that fills before its contents are merged to disk.',
    traps: [
      'It must be above mapreduce.reduce.shuffle.memory.limit.percent.',
      'Hadoop accepts a value above 1, and the shuffle then hangs once the buffer is full.',
    ],
  },
  'mapreduce.reduce.shuffle.memory.limit.percent': {
    type: 'float',
    range: { min: 0, max: 1 },
    default: '0.25',
    meaning:
      'The largest share of the shuffle buffer that one map output may take. Larger outputs go straight to disk.',
    traps: [
      'It must be below mapreduce.reduce.shuffle.merge.percent.',
      'Before 2.9.0, 0 is refused.',
    ],
  },
  'mapreduce.reduce.input.buffer.percent': {
    type: 'float',
    range: { min: 0, max: 1 },
    default: '0.0',
    oldNames: ['mapred.job.reduce.input.buffer.percent'],
    meaning:
      'How much map output may stay in memory while reduce() runs, as a share of the shuffle buffer.',
    traps: [
      'Up to 2.6.0, and in 2.7.0 and 2.7.1, it is a share of the heap instead, capped at 2 GiB.',
      'A value out of range is caught only after the whole shuffle.',
    ],
  },
  'mapreduce.reduce.memory.totalbytes': {
    type: 'long',
    range: { min: 1 },
    jobOwn: true,
    oldNames: ['mapred.job.reduce.total.mem.bytes'],
    meaning: "Bytes that stand in for the reducer's heap when the shuffle buffer is sized.",
    traps: [
      'It escapes the 2 GiB clamp, and is never compared with the real heap.',
      'It takes no unit.',
    ],
  },
  'mapreduce.reduce.merge.memtomem.enabled': {
    type: 'boolean',
    codeDefault: 'false',
    meaning: 'Whether a reducer merges fetched outputs from memory into memory.',
    traps: ['The merged copy is reserved without a check against the shuffle buffer.'],
  },
  'mapreduce.reduce.merge.memtomem.threshold': {
    type: 'int',
    meaning:
      'The number of outputs in memory that starts a memory-to-memory merge; by default the sort factor.',
  },
  'mapreduce.reduce.shuffle.parallelcopies': {
    type: 'int',
    range: { min: 1 },
    default: '5',
    oldNames: ['mapred.reduce.parallel.copies'],
    meaning: 'How many threads of a reducer fetch map outputs.',
  },
  'mapreduce.output.fileoutputformat.compress': {
    type: 'boolean',
    default: 'false',
    oldNames: ['mapred.output.compress'],
    meaning: "Whether the job's output files are compressed.",
  },
  'mapreduce.output.fileoutputformat.compress.codec': {
    type: 'class',
    default: 'org.apache.hadoop.io.compress.DefaultCodec',
    oldNames: ['mapred.output.compression.codec'],
    meaning: "The codec for the job's output files.",
  },
  'mapreduce.fileoutputcommitter.algorithm.version': {
    type: 'int',
    range: { min: 1, max: 2 },
    since: '2.7.0',
    default: [
      ['2.7.0', '1'],
      ['3.0.0', '2'],
    ],
    meaning: 'When output is moved into place: 1 as the job ends, 2 as each task ends.',
  },
});
