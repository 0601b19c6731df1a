import { resolveSettings } from '../../../config/resolve.js';
import type { Settings } from '../../../config/types.js';
import { sourceFromValues } from '../../../config/values.js';
import { withMaxHeap } from '../../../hadoop/jvm-options.js';
import {
  CONTAINER_KEY,
  KEY,
  TASK_KINDS,
  type ContainerKind,
  type TaskKind,
} from '../../../hadoop/keys.js';
import { adviceKey } from '../../../hadoop/tools.js';
import type { Job } from '../../../job/job.js';
import type { Observed } from '../../../job/observed.js';
import { containerOf, type Container } from '../../../model/containers.js';
import type { Diagnosis, Rule, RuleContext } from '../../rule.js';

/** A rule's view of a job that has run: `settings` are the candidate's and `before` the run's. */
export interface PastRun extends RuleContext {
  job: Job;
  observed: Observed;
  before: Settings;
}

export const PLURAL: Record<TaskKind, string> = { map: 'maps', reduce: 'reducers' };
export const SPLIT_KEYS = [KEY.splitMin, KEY.splitMax];

// The advisor judges many candidates for one job.
const settingsOfRun = new WeakMap<Observed, Settings>();

function settingsBefore(observed: Observed, { release }: Settings): Settings {
  let before = settingsOfRun.get(observed);
  if (before?.release.rank !== release.rank) {
    const values = { ...observed.settings };
    if (observed.reducers !== undefined) values[KEY.reducers] = String(observed.reducers);
    for (const kind of TASK_KINDS) {
      const heap = observed[`${kind}Heap`];
      if (heap) values[CONTAINER_KEY[kind].opts] = withMaxHeap('', heap);
    }
    before = resolveSettings(release, [sourceFromValues(values, 'the run')]);
    settingsOfRun.set(observed, before);
  }
  return before;
}

/** A rule's `check` that is silent for a job without a run. */
export function onRun(
  judge: (run: PastRun) => (Diagnosis | undefined)[] | Diagnosis | undefined,
): Rule['check'] {
  return (context) => {
    const { job, settings } = context;
    if (!job?.observed) return [];
    const run = {
      ...context,
      job,
      observed: job.observed,
      before: settingsBefore(job.observed, settings),
    };
    return [judge(run)].flat().filter((diagnosis) => diagnosis !== undefined);
  };
}

/** Whether the candidate differs from the run in any of these, so that the run no longer tells. */
export function changes({ settings, before }: PastRun, ...names: string[]): boolean {
  return names.some(
    (name) =>
      (settings.number(name) ?? settings.text(name)) !== (before.number(name) ?? before.text(name)),
  );
}

export function containerPair(
  { settings, before, job }: PastRun,
  kind: ContainerKind,
): { was: Container; now: Container } {
  return { was: containerOf(before, kind), now: containerOf(settings, kind) };
}

/** The properties and the change of a finding, less what the job's tool would overwrite. */
export function advise(
  { observed }: PastRun,
  change: Record<string, string>,
): Pick<Diagnosis, 'properties' | 'change'> {
  const usable = Object.entries(change).filter(([name]) => adviceKey(observed.tool, name));
  return {
    properties: usable.map(([name]) => adviceKey(observed.tool, name) ?? name),
    change: usable.length > 0 ? Object.fromEntries(usable) : undefined,
  };
}
