import { group } from './property.js';

export const JOB_CONTROL = group('mapred-site', 'am', {
  'mapreduce.job.reduce.slowstart.completedmaps': {
    type: 'float',
    range: { min: 0, max: 1 },
    default: '0.05',
    oldNames: ['mapred.reduce.slowstart.completed.maps'],
    meaning: 'The share of maps that must finish before any reducer is requested.',
    traps: [
      'Early reducers hold containers that waiting maps could use.',
      'Above 1, reducers never start.',
    ],
  },
  'yarn.app.mapreduce.am.job.reduce.rampup.limit': {
    type: 'float',
    codeDefault: '0.5',
    meaning: "The largest share of a job's resources that reducers get while maps still wait.",
  },
  'mapreduce.task.timeout': {
    type: 'long',
    default: '600000',
    oldNames: ['mapred.task.timeout'],
    meaning: 'Milliseconds without progress after which an attempt is killed; 0 means never.',
    traps: ['It is in milliseconds: 600 is less than a second.'],
  },
  'mapreduce.job.split.metainfo.maxsize': {
    type: 'long',
    default: '10000000',
    meaning: "The most bytes that the list of a job's splits may take; -1 means no limit.",
  },
  'mapreduce.job.counters.max': {
    type: 'int',
    default: [['3.3.0', '120']],
    codeDefault: '120',
    oldNames: ['mapreduce.job.counters.limit'],
    meaning: 'The most counters that a job may have.',
    traps: ["The ApplicationMaster takes it from its node's site files, not from the job."],
  },
  'mapreduce.job.ubertask.enable': {
    type: 'boolean',
    default: 'false',
    meaning: "Whether a small job runs all its tasks, one by one, in the ApplicationMaster's JVM.",
    traps: ["The tasks' own JVM options are then not used."],
  },
  'mapreduce.job.ubertask.maxmaps': {
    type: 'int',
    default: '9',
    meaning: 'The most maps of an uber job.',
  },
  'mapreduce.job.ubertask.maxreduces': {
    type: 'int',
    default: '1',
    meaning: 'The most reducers of an uber job.',
  },
  'mapreduce.job.ubertask.maxbytes': {
    type: 'long',
    meaning: 'The most input bytes of an uber job; by default one block.',
  },
  'mapreduce.jobhistory.jhist.format': {
    type: 'text',
    choices: ['json', 'binary'],
    since: '2.8.0',
    default: [
      ['2.8.0', 'json'],
      ['3.0.0', 'binary'],
    ],
    meaning: 'The encoding of the .jhist file that records a job.',
  },
});
