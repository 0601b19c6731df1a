import { formatBytes, formatDuration, formatPercent, MB } from '../../text/units.js';
import type { Rule } from '../rule.js';
import { onRun } from './support/past-run.js';
import { meanTask } from './support/task-figures.js';

/** Far below any disk, over a time in which a task's start no longer counts. */
const SLOW = { bytesPerSecond: 4 * MB, seconds: 300 };
const BUSY_SHARE = 0.5;

export const slowMaps: Rule = {
  name: 'slow-maps',
  docs: {
    summary: "The run's maps read their input far more slowly than a disk delivers it.",
    why: "Their time goes into the job's own code, or into waiting on something outside Hadoop. No buffer setting changes either.",
    example: '# A run whose maps took 20 minutes for 128 MB each',
    fix: 'Profile the mapper with mapreduce.task.profile, or batch its calls to other services.',
    silence: 'When each record really needs that much work.',
  },
  check: onRun((run) => {
    const { seconds = 0, bytes, count = 0 } = meanTask(run, 'map') ?? {};
    if (!bytes || seconds < SLOW.seconds || bytes / seconds >= SLOW.bytesPerSecond)
      return undefined;
    const { mapCpuMillis, cpuMillis, reducers } = run.observed;
    const cpu = mapCpuMillis ?? (reducers === 0 ? cpuMillis : undefined);
    const busy = cpu ? cpu / (count * seconds * 1000) : undefined;
    const cause =
      busy === undefined
        ? ''
        : ` They were on the CPU for ${formatPercent(Math.min(1, busy))} of that time, so ${busy >= BUSY_SHARE ? "the cost is in the job's code or its codec" : 'they mostly waited: for a remote service, a disk or an overloaded node'}.`;
    return {
      severity: 'warning',
      message: `The maps were slow: ${formatDuration(seconds)} for ${formatBytes(bytes)} each, or ${formatBytes(bytes / seconds)} a second.${cause}`,
      properties: [],
    };
  }),
};
