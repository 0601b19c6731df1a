import { TASK_KINDS, type TaskKind } from '../keys.js';
import { group, type Property } from './property.js';

const NO_SLOTS = 'YARN has no TaskTrackers and no slots';
const NO_ULIMIT = "YARN limits a task by its container's size";

function deadTaskKeys(kind: TaskKind): Property[] {
  return group('mapred-site', 'task', {
    [`mapreduce.tasktracker.${kind}.tasks.maximum`]: {
      type: 'int',
      dead: NO_SLOTS,
      default: '2',
      oldNames: [`mapred.tasktracker.${kind}.tasks.maximum`],
      meaning: `In Hadoop 1, the ${kind} slots of a node.`,
    },
    [`mapreduce.cluster.${kind}memory.mb`]: {
      type: 'int',
      dead: NO_SLOTS,
      oldNames: [`mapred.cluster.${kind}.memory.mb`],
      meaning: `In Hadoop 1, the megabytes of a ${kind} slot.`,
    },
    [`mapreduce.${kind}.ulimit`]: {
      type: 'long',
      dead: NO_ULIMIT,
      meaning: `In Hadoop 1, the virtual memory limit of a ${kind} task.`,
    },
  });
}

export const DEAD = [
  ...TASK_KINDS.flatMap(deadTaskKeys),
  ...group('mapred-site', 'task', {
    'io.sort.record.percent': {
      type: 'float',
      dead: 'records and their metadata share one buffer',
      meaning: 'In Hadoop 1, the share of the sort buffer kept for record metadata.',
    },
    'mapreduce.reduce.merge.inmem.threshold': {
      type: 'int',
      default: '1000',
      oldNames: ['mapred.inmem.merge.threshold'],
      dead: 'only mapreduce.reduce.shuffle.merge.percent starts an in-memory merge',
      meaning: "In Hadoop 1, the number of map outputs in a reducer's memory that started a merge.",
      traps: ['mapred-default.xml still lists and describes it.'],
    },
    'mapreduce.job.jvm.numtasks': {
      type: 'int',
      default: '1',
      oldNames: ['mapred.job.reuse.jvm.num.tasks'],
      dead: 'each attempt gets a new JVM',
      meaning: 'In Hadoop 1, how many tasks one JVM ran.',
    },
    'mapreduce.tasktracker.http.threads': {
      type: 'int',
      default: '40',
      oldNames: ['tasktracker.http.threads'],
      dead: NO_SLOTS,
      meaning: 'In Hadoop 1, the threads that served map outputs.',
    },
    'mapred.task.maxvmem': {
      type: 'long',
      dead: NO_ULIMIT,
      meaning: 'In Hadoop 1, the virtual memory that a task might use.',
    },
    'mapred.child.ulimit': {
      type: 'long',
      dead: NO_ULIMIT,
      meaning: 'In Hadoop 1, the virtual memory limit of every task.',
    },
  }),
];
