import type { TaskKind } from '../../hadoop/keys.js';
import type { TaskGroup } from '../../job/observed.js';
import type { Counters } from '../counters.js';
import type { Failure } from '../run.js';
import { groupTasks, taskSample } from '../task-groups.js';
import { elapsed, type Span } from '../task-times.js';
import type { Get } from './client.js';
import { countersIn, itemsOf, type CounterGroup, type List, type TaskInfo } from './replies.js';

/** Each task's counters take a request, so a large job's are sampled. */
const MOST_REQUESTS = 100;
/** The slowest tasks are where skew shows, so none of them is passed over. */
const SLOWEST = 20;

interface FetchedTasks {
  groups: TaskGroup[];
  spans: Span[];
  /** The counters of the tasks that were asked for, and how many tasks each stands for. */
  samples: { counters: Counters; count: number }[];
  lastFailure?: Failure;
}

function spanOf({ startTime, finishTime }: TaskInfo): Span {
  return { start: startTime, finish: finishTime };
}

/** The slowest tasks, and the middle one of each equal band of the rest. */
function sample(tasks: TaskInfo[]): { task: TaskInfo; count: number }[] {
  const slowestFirst = tasks.toSorted(
    (a, b) => (elapsed(spanOf(b)) ?? 0) - (elapsed(spanOf(a)) ?? 0),
  );
  const band = Math.max(1, Math.ceil((tasks.length - SLOWEST) / (MOST_REQUESTS - SLOWEST)));
  const picked = [];
  for (let from = 0, count; from < tasks.length; from += count) {
    count = from < SLOWEST ? 1 : Math.min(band, tasks.length - from);
    const task = slowestFirst[from + Math.floor(count / 2)];
    if (task) picked.push({ task, count });
  }
  return picked;
}

async function fetchFailure(
  get: Get,
  path: string,
  tasks: TaskInfo[],
  kind: TaskKind,
): Promise<Failure | undefined> {
  const task =
    tasks.find(({ state }) => state === 'FAILED') ??
    tasks.find(({ successfulAttempt }) => /_[1-9]\d*$/.test(successfulAttempt ?? ''));
  if (!task) return undefined;
  type Reply = {
    taskAttempts?: {
      taskAttempt?: List<{ state: string; diagnostics?: string; finishTime?: number }>;
    };
  };
  const { taskAttempts } = await get<Reply>(`${path}/${encodeURIComponent(task.id)}/attempts`);
  const text = itemsOf(taskAttempts?.taskAttempt)
    .sort((a, b) => (a.finishTime ?? 0) - (b.finishTime ?? 0))
    .findLast(({ state, diagnostics }) => state === 'FAILED' && diagnostics)?.diagnostics;
  return text ? { text, container: kind } : undefined;
}

/** `path` is that of the job's task list, and `all` what it holds. */
export async function fetchTasks(
  get: Get,
  path: string,
  all: TaskInfo[],
  kind: TaskKind,
): Promise<FetchedTasks> {
  const tasks = all.filter(({ type }) => type === kind.toUpperCase());
  const succeeded = tasks.filter(({ state }) => state === 'SUCCEEDED');
  const [lastFailure, ...samples] = await Promise.all([
    fetchFailure(get, path, tasks, kind),
    ...sample(succeeded).map(async ({ task, count }) => {
      type Reply = { jobTaskCounters?: { taskCounterGroup?: List<CounterGroup> } };
      const { jobTaskCounters } = await get<Reply>(
        `${path}/${encodeURIComponent(task.id)}/counters`,
      );
      return {
        counters: countersIn(jobTaskCounters?.taskCounterGroup, 'value'),
        count,
        millis: elapsed(spanOf(task)),
      };
    }),
  ]);
  return {
    groups: groupTasks(
      samples.map(({ counters, millis, count }) => taskSample(kind, counters, millis, count)),
    ),
    spans: succeeded.map(spanOf),
    samples,
    lastFailure,
  };
}
