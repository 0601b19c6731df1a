import { KEY } from '../../hadoop/keys.js';
import { SMALL_TASK } from '../../model/costs.js';
import { formatBytes, formatCount, formatDuration, GB, MB } from '../../text/units.js';
import type { Diagnosis, Rule } from '../rule.js';
import { advise, changes, onRun, type PastRun } from './support/past-run.js';
import { meanTask, type MeanTask } from './support/task-figures.js';

const MANY = { map: 50, reduce: 10 };

const SHORT_SECONDS = 10;
const WORTHWHILE = { seconds: 60, split: 128 * MB, largestSplit: GB, reducerBytes: 256 * MB };

export const shortTasks: Rule = {
  name: 'short-tasks',
  docs: {
    summary: 'The run had many tasks that each did only seconds of work.',
    why: 'Every task costs a container and the start of a JVM, and each map adds one fetch for each reducer.',
    example: '# A run of 5,000 maps that read 1 MB each',
    fix: 'Make splits larger, with a combining input format where the files are small, or use fewer reducers.',
    silence: 'When the cluster is idle and the job must end as soon as it can.',
  },
  check: onRun((run) => [judgeMaps(run), judgeReducers(run)]),
};

function isShort({ seconds, bytes = Infinity }: MeanTask): boolean {
  return (
    seconds !== undefined &&
    seconds < (bytes < SMALL_TASK.bytes ? SMALL_TASK.seconds : SHORT_SECONDS)
  );
}

function describe({ count, seconds = 0, bytes }: MeanTask, tasks: string): string {
  return `The run's ${formatCount(count)} ${tasks} took ${formatDuration(seconds)} each${bytes ? `, for ${formatBytes(bytes)} of input` : ''}, so much of their time went into starting them.`;
}

function judgeMaps(run: PastRun): Diagnosis | undefined {
  const task = meanTask(run, 'map');
  if (!task || task.count < MANY.map || !isShort(task)) return undefined;
  if ((run.prediction?.maps.tasks ?? 0) < task.count) return undefined;
  const message = describe(task, 'maps');
  const { format } = run.job.input;
  if (format === 'fixed' || !task.bytes) {
    return { severity: 'warning', message: `${message} Ask the job for fewer.`, properties: [] };
  }
  const scaled = (task.bytes * WORTHWHILE.seconds) / Math.max(1, task.seconds ?? 0);
  const size = String(
    2 **
      Math.ceil(Math.log2(Math.min(WORTHWHILE.largestSplit, Math.max(WORTHWHILE.split, scaled)))),
  );
  if (format === 'combine')
    return { severity: 'warning', message, ...advise(run, { [KEY.splitMax]: size }) };
  const { inputFiles = 0 } = run.observed;
  if (2 * inputFiles <= task.count)
    return { severity: 'warning', message, ...advise(run, { [KEY.splitMin]: size }) };
  return {
    severity: 'warning',
    message: `${message} A split never spans files, and there are ${formatCount(inputFiles)}: merge them, or read them with CombineTextInputFormat and ${KEY.splitMax}=${size}. To predict that, set input.format to combine.`,
    properties: ['mapreduce.job.inputformat.class', KEY.splitMax],
  };
}

function judgeReducers(run: PastRun): Diagnosis | undefined {
  const task = meanTask(run, 'reduce');
  if (!task || task.count < MANY.reduce || !isShort(task) || changes(run, KEY.reducers))
    return undefined;
  const byTime = (task.seconds ?? 0) / WORTHWHILE.seconds;
  const byBytes = (task.bytes ?? Infinity) / WORTHWHILE.reducerBytes;
  const reducers = Math.max(
    1,
    Math.ceil(task.count * Math.min(1 / 2, Math.max(byTime / 2, Math.min(byTime, byBytes)))),
  );
  return {
    severity: 'warning',
    message: describe(task, 'reducers'),
    ...advise(run, { [KEY.reducers]: String(reducers) }),
  };
}
