import type { ContainerKind } from '../../../hadoop/keys.js';
import { refusedSettings } from '../../../hadoop/refused-settings.js';
import type { Diagnosis } from '../../rule.js';
import type { PastRun } from './past-run.js';

/** In the order of testing: a killed or starved task often drags other errors along. */
const CAUSES = [
  ['physical-kill', /beyond (?:the ')?physical'? memory limit/i],
  ['virtual-kill', /beyond (?:the ')?virtual'? memory limit/i],
  [
    'heap',
    /Java heap space|GC overhead limit|OutOfMemoryError(?!: (?:unable|Metaspace|PermGen|Direct|Compressed|Requested array))/,
  ],
  ['timeout', /Timed out after \d+ secs|failed to report status for \d+ seconds/],
  ['fetch', /MAX_FAILED_UNIQUE_FETCHES|Too many fetch[ -]failures|error in shuffle in fetcher/i],
] as const;

export type Cause = (typeof CAUSES)[number][0] | 'refused-setting';

export function causeOf({
  observed: { error = '' },
}: Pick<PastRun, 'observed'>): Cause | undefined {
  if (error === '') return undefined;
  if (Object.keys(refusedSettings(error)).length > 0) return 'refused-setting';
  return CAUSES.find(([, text]) => text.test(error))?.[0];
}

/** Where the error does not say which task gave it, it may have been either kind. */
export function failedContainers({ observed }: Pick<PastRun, 'observed'>): ContainerKind[] {
  if (observed.errorIn) return [observed.errorIn];
  return observed.reducers === 0 ? ['map'] : ['map', 'reduce'];
}

export const WHO: Record<ContainerKind, string> = {
  map: 'a map',
  reduce: 'a reducer',
  am: 'the ApplicationMaster',
};

/** An error if the run failed, and a warning if only attempts did. `what` has the task as its subject. */
export function failureFinding(
  { observed }: PastRun,
  kind: ContainerKind | undefined,
  what: string,
): Pick<Diagnosis, 'severity' | 'message' | 'hadoopError'> {
  const fatal = observed.outcome === 'fails' || observed.outcome === 'hangs';
  return {
    severity: fatal ? 'error' : 'warning',
    message: `${fatal ? 'The run failed' : 'An attempt failed'}: ${kind ? WHO[kind] : 'a task'} ${what}`,
    hadoopError: observed.error,
  };
}
