import { KEY } from '../../hadoop/keys.js';
import type { Rule } from '../rule.js';
import { causeOf, failureFinding } from './support/failure.js';
import { advise, changes, onRun } from './support/past-run.js';

const READ_TIMEOUT = 'mapreduce.reduce.shuffle.read.timeout';
const DEFAULT_READ_TIMEOUT = 180_000;

export const runFetchFailed: Rule = {
  name: 'run-fetch-failed',
  docs: {
    summary: "Reducers of the run could not fetch the maps' output.",
    why: 'Fetches fail when a NodeManager is overloaded, cannot be reached by its host name on port 13562, or has lost a disk. A reducer gives up after a few failures.',
    example:
      '# A run that failed with: Exceeded MAX_FAILED_UNIQUE_FETCHES; bailing-out.\nmapreduce.reduce.shuffle.parallelcopies=20',
    fix: 'Check that every node resolves and reaches the others. Under load, fetch with fewer threads and wait longer.',
    silence:
      'When the nodes or the network have been mended: take observed.error out of the profile.',
  },
  check: onRun((run) => {
    if (causeOf(run) !== 'fetch' || changes(run, KEY.parallelCopies, READ_TIMEOUT))
      return undefined;
    const copies = Math.ceil((run.settings.number(KEY.parallelCopies) ?? 1) / 2);
    return {
      ...failureFinding(
        run,
        'reduce',
        'could not fetch map output. If the nodes reach each other by name on port 13562, they were overloaded, and a gentler shuffle may pass.',
      ),
      ...advise(run, {
        [KEY.parallelCopies]: String(copies),
        [READ_TIMEOUT]: String(3 * DEFAULT_READ_TIMEOUT),
      }),
    };
  }),
};
