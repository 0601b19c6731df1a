import { KEY } from '../../hadoop/keys.js';
import { formatDuration } from '../../text/units.js';
import type { Rule } from '../rule.js';
import { causeOf, failureFinding } from './support/failure.js';
import { advise, onRun } from './support/past-run.js';

const GROWTH = { curing: 1.5, advised: 3 };

export const runTimedOut: Rule = {
  name: 'run-timed-out',
  docs: {
    summary:
      'A task of the run was killed for reporting no progress, and the time-out is no longer.',
    why: 'An attempt that neither reads, writes nor reports for the length of the time-out is taken to hang. Long work on one record or one key looks the same.',
    example: '# A run that failed with: Timed out after 600 secs\nmapreduce.task.timeout=600000',
    fix: 'Call context.progress() during long work, or raise the time-out.',
    silence: 'When the code now reports progress: take observed.error out of the profile.',
  },
  check: onRun((run) => {
    if (causeOf(run) !== 'timeout') return undefined;
    const seconds = Number(/(?:out after|status for) (\d+)/.exec(run.observed.error ?? '')?.[1]);
    // The run's own time-out may be unknown, so the default cannot count as a cure.
    const timeout = run.settings.number(KEY.taskTimeout) ?? 0;
    const raised = timeout <= 0 || timeout >= GROWTH.curing * seconds * 1000;
    if (raised && timeout !== run.before.number(KEY.taskTimeout)) return undefined;
    return {
      ...failureFinding(
        run,
        run.observed.errorIn,
        `reported no progress for ${formatDuration(seconds)} and was killed. If it was working and not stuck, have it call progress() or allow it longer.`,
      ),
      ...advise(run, {
        [KEY.taskTimeout]: String(
          Math.max(GROWTH.advised * Math.max(1, seconds) * 1000, 2 * timeout),
        ),
      }),
    };
  }),
};
