import { KEY, TASK_KINDS, type TaskKind } from '../../hadoop/keys.js';
import { formatDuration, MB, plural } from '../../text/units.js';
import type { Diagnosis, Rule } from '../rule.js';
import { advise, changes, onRun, SPLIT_KEYS, type PastRun } from './support/past-run.js';
import { meanTask } from './support/task-figures.js';

const SECONDS = { long: 900, aim: 300 };
/** With more tasks than this, a cluster is probably full already. */
const FEW = 100;

export const longTasks: Rule = {
  name: 'long-tasks',
  docs: {
    summary: 'The run had few tasks, and each ran for a quarter of an hour or more.',
    why: 'They leave most of a cluster idle, and a failed attempt repeats all its work.',
    example: '# A run with one reducer that took an hour\nmapreduce.job.reduces=1',
    fix: 'Use smaller splits or more reducers, for tasks of about five minutes.',
    silence: 'When the job must write one file, or the queue has no room for more tasks.',
  },
  check: onRun((run) => TASK_KINDS.map((kind) => judge(run, kind))),
};

function judge(run: PastRun, kind: TaskKind): Diagnosis | undefined {
  const { count = FEW, seconds = 0, bytes } = meanTask(run, kind) ?? {};
  if (count >= FEW || seconds < SECONDS.long) return undefined;
  if (changes(run, ...(kind === 'map' ? [...SPLIT_KEYS, KEY.maps] : [KEY.reducers])))
    return undefined;
  const factor = Math.ceil(seconds / SECONDS.aim);
  // A key is never shared between reducers.
  const tasks = Math.min(
    count * factor,
    (kind === 'reduce' && run.observed.reduceInputGroups) || Infinity,
  );
  if (tasks <= count) return undefined;

  const { format = 'file', splittable = true } = run.job.input;
  let change: Record<string, string> = {};
  if (kind === 'reduce') change = { [KEY.reducers]: String(tasks) };
  else if (format === 'old-api' || format === 'fixed') change = { [KEY.maps]: String(tasks) };
  else if (bytes && splittable)
    change = { [KEY.splitMax]: String(Math.ceil(bytes / factor / MB) * MB) };
  return {
    severity: 'warning',
    message: `The run's ${plural(count, kind === 'map' ? 'map' : 'reducer')} worked for ${formatDuration(seconds)}${count > 1 ? ' each' : ''}. About ${tasks} would share that work over more of the cluster.`,
    ...advise(run, change),
  };
}
