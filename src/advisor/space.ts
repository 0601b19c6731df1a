import type { Settings } from '../config/types.js';
import { CONTAINER_KEY, KEY, type TaskKind } from '../hadoop/keys.js';
import { adviceKey } from '../hadoop/tools.js';
import type { Prediction } from '../model/prediction.js';
import type { Estimator } from './estimate.js';
import type { AdviceOptions, Candidate, ResourceOption } from './knobs.js';
import { ownCode, type OwnCode } from './own-code.js';
import { resourceOptions } from './resource-options.js';

/** Where the search starts, and what it may change. */
export interface Space {
  today: Candidate;
  estimator: Estimator;
  code: Record<TaskKind, OwnCode>;
  resources: Record<TaskKind, ResourceOption[]>;
  isFree(name: string): boolean;
}

/** Whether advice may set a property: not if it is final, kept, or left to a template. */
export function freedom(settings: Settings, options: AdviceOptions): (name: string) => boolean {
  const kept = new Set(options.keep);
  // A task's own options would override a kept `mapred.child.java.opts`.
  const keepsHeaps = kept.has(KEY.childOpts);
  return (name) => {
    const setting = settings.get(name);
    return (
      !kept.has(name) &&
      !setting?.locked &&
      !setting?.unknown &&
      !(keepsHeaps && name.endsWith('.java.opts'))
    );
  };
}

export function spaceFor(
  settings: Settings,
  today: Prediction,
  estimator: Estimator,
  options: AdviceOptions,
): Space {
  const { tool } = today.workload.job.observed ?? {};
  const mayChange = freedom(settings, options);
  const decide = (name: string): boolean =>
    mayChange(name) &&
    adviceKey(tool, name) !== undefined &&
    (name !== KEY.reducers || (options.allow?.includes('reducers') === true && !today.uber));
  // The search asks about the same few names for every candidate.
  const decided: Partial<Record<string, boolean>> = {};
  const isFree = (name: string): boolean => (decided[name] ??= decide(name));
  const code = { map: ownCode(today, 'map'), reduce: ownCode(today, 'reduce') };
  const optionsFor = (kind: TaskKind): ResourceOption[] =>
    resourceOptions(settings, today, kind, code[kind]).filter(
      ({ changes = {}, heap, grantedMb }) => {
        // Hadoop 3 derives each of the two sizes from the other, so a kept one must not move that way either.
        const keys = CONTAINER_KEY[kind];
        const now = today.tuning[kind];
        return (
          Object.keys(changes).every(isFree) &&
          (grantedMb === now.grantedMb || isFree(keys.memory)) &&
          (heap.max === now.heap.max || isFree(keys.opts))
        );
      },
    );
  return {
    today: today.tuning,
    estimator,
    code,
    resources: { map: optionsFor('map'), reduce: optionsFor('reduce') },
    isFree,
  };
}
