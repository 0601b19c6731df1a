import { TASK_KINDS, type TaskKind } from '../keys.js';
import { group, type Definition, type Property } from './property.js';

function resourceTypes(prefix: string, overridden: string): Record<string, Definition> {
  const memory: Definition = {
    type: 'resource',
    since: '2.10.0',
    meaning: `The memory request as a YARN resource, in megabytes or with a unit such as Gi. It overrides ${overridden}.`,
  };
  return {
    [`${prefix}.resource.memory-mb`]: memory,
    [`${prefix}.resource.memory`]: memory,
    [`${prefix}.resource.vcores`]: {
      type: 'int',
      since: '2.10.0',
      meaning: 'The vcore request as a YARN resource.',
    },
  };
}

function taskContainer(kind: TaskKind): Property[] {
  return group('mapred-site', 'am', {
    [`mapreduce.${kind}.memory.mb`]: {
      type: 'int',
      default: [
        ['2.3.0', '1024'],
        ['3.0.0', '-1'],
      ],
      codeDefault: '1024',
      oldNames: [`mapred.job.${kind}.memory.mb`],
      meaning: `Megabytes of the container that each ${kind} task asks for.`,
      traps: [
        'On Hadoop 2 the heap does not follow it: raise -Xmx too.',
        'On Hadoop 3, a value of 0 or less is derived from -Xmx, or else is 1024.',
        'YARN rounds it up to a multiple of its allocation step.',
      ],
    },
    ...resourceTypes(`mapreduce.${kind}`, `mapreduce.${kind}.memory.mb`),
    [`mapreduce.${kind}.cpu.vcores`]: {
      type: 'int',
      default: '1',
      meaning: `Vcores that each ${kind} task asks for.`,
    },
    [`mapreduce.${kind}.java.opts`]: {
      type: 'jvm-options',
      oldNames: [`mapred.${kind}.child.java.opts`],
      meaning: `JVM options of each ${kind} task, above all its heap (-Xmx).`,
      traps: [
        'It replaces mapred.child.java.opts; the two are not merged.',
        'The JVM needs memory beside its heap, so keep -Xmx near 80% of the container.',
      ],
    },
    [`mapreduce.admin.${kind}.child.java.opts`]: {
      type: 'jvm-options',
      meaning: `JVM options put before those of each ${kind} task, which therefore win.`,
    },
    [`mapreduce.${kind}.env`]: {
      type: 'environment',
      oldNames: [`mapred.${kind}.child.env`],
      meaning: `Environment variables of each ${kind} task, as A=x,B=y.`,
    },
    [`mapreduce.${kind}.maxattempts`]: {
      type: 'int',
      default: '4',
      oldNames: [`mapred.${kind}.max.attempts`],
      meaning: `How often a ${kind} task may fail before the job does.`,
    },
    [`mapreduce.${kind}.speculative`]: {
      type: 'boolean',
      default: 'true',
      codeDefault: 'false',
      oldNames: [`mapred.${kind}.tasks.speculative.execution`],
      meaning: `Whether a slow ${kind} task gets a second attempt beside the first.`,
    },
    [`mapreduce.job.running.${kind}.limit`]: {
      type: 'int',
      since: '2.7.0',
      default: '0',
      meaning: `The most ${kind} tasks of a job that run at once; 0 or less means no limit.`,
    },
  });
}

const ALL_TASKS = group('mapred-site', 'am', {
  'mapred.child.java.opts': {
    type: 'jvm-options',
    default: [
      ['2.2.0', '-Xmx200m'],
      ['3.0.0', undefined],
    ],
    meaning: 'JVM options of maps and reducers that have none of their own.',
    traps: ['On Hadoop 3, an -Xmx here stops the heap from following the container size.'],
  },
  'mapreduce.job.heap.memory-mb.ratio': {
    type: 'float',
    range: { above: 0, max: 1 },
    since: '3.0.0',
    default: '0.8',
    meaning:
      "A task's heap as a share of its container, used to derive whichever of the two is not set.",
  },
  'mapred.child.env': {
    type: 'environment',
    meaning: 'Environment variables of maps and reducers that have none of their own.',
  },
  'mapreduce.admin.user.env': {
    type: 'environment',
    meaning: "Environment variables of all tasks, set before the job's own.",
  },
});

const APPLICATION_MASTER = group('mapred-site', 'client', {
  'yarn.app.mapreduce.am.resource.mb': {
    type: 'int',
    default: '1536',
    meaning: 'Megabytes of the container that the ApplicationMaster asks for.',
    traps: [
      'Its heap never follows it, and stays at 1024 MB until yarn.app.mapreduce.am.command-opts is set.',
    ],
  },
  ...resourceTypes('yarn.app.mapreduce.am', 'yarn.app.mapreduce.am.resource.mb'),
  'yarn.app.mapreduce.am.resource.cpu-vcores': {
    type: 'int',
    default: '1',
    meaning: 'Vcores that the ApplicationMaster asks for.',
  },
  'yarn.app.mapreduce.am.command-opts': {
    type: 'jvm-options',
    default: '-Xmx1024m',
    meaning: 'JVM options of the ApplicationMaster.',
    traps: ['The tasks of an uber job run in this heap.'],
  },
  'yarn.app.mapreduce.am.admin-command-opts': {
    type: 'jvm-options',
    meaning: "JVM options put before the ApplicationMaster's own, which therefore win.",
  },
  'yarn.app.mapreduce.am.env': {
    type: 'environment',
    meaning: 'Environment variables of the ApplicationMaster, as A=x,B=y.',
  },
  'yarn.app.mapreduce.am.admin.user.env': {
    type: 'environment',
    meaning: "Environment variables of the ApplicationMaster, set before the job's own.",
  },
});

export const CONTAINERS = [
  ...TASK_KINDS.flatMap(taskContainer),
  ...ALL_TASKS,
  ...APPLICATION_MASTER,
];
