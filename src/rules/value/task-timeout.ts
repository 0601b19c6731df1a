import { KEY } from '../../hadoop/keys.js';
import { formatDuration } from '../../text/units.js';
import type { Rule } from '../rule.js';
import { runsOnYarn } from '../scope.js';

/** A task reports every 3 s at best, and a JVM on a busy node can take far longer to start. */
const SHORTEST_SOUND_MS = 60_000;

/** Up to two hours, a small value reads well as seconds. */
const MOST_SECONDS = 7200;

export const taskTimeout: Rule = {
  name: 'task-timeout',
  docs: {
    summary: 'The task timeout is under a minute, or is switched off.',
    why: 'It is in milliseconds. A value meant as seconds kills every attempt that pauses, even for a garbage collection. With 0, a task that hangs holds its job for ever.',
    example: `${KEY.taskTimeout}=1800`,
    fix: 'Give the time in milliseconds; the default is 600000, ten minutes.',
    silence: 'When stuck tasks must fail fast, or are watched by other means.',
  },
  check(context) {
    const ms = context.settings.number(KEY.taskTimeout);
    if (ms === undefined || ms >= SHORTEST_SOUND_MS || !runsOnYarn(context)) return [];
    const properties = [KEY.taskTimeout];
    if (ms <= 0) {
      const message = 'The task timeout is off, so a task that hangs is never retried.';
      return [{ severity: 'info', message, properties }];
    }
    const meantMs = ms <= MOST_SECONDS ? ms * 1000 : 10 * SHORTEST_SOUND_MS;
    return [
      {
        severity: 'warning',
        outcome: 'at-risk',
        message: `${KEY.taskTimeout} is in milliseconds: an attempt is killed after ${formatDuration(ms / 1000)} without progress.`,
        properties,
        hadoopError: `Timed out after ${Math.floor(ms / 1000)} secs`,
        change: { [KEY.taskTimeout]: String(Math.max(meantMs, SHORTEST_SOUND_MS)) },
      },
    ];
  },
};
