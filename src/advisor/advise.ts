import { KEY } from '../hadoop/keys.js';
import type { Prediction } from '../model/prediction.js';
import type { Workload } from '../model/workload.js';
import type { Finding } from '../rules/rule.js';
import { Estimator } from './estimate.js';
import { changesBetween, type AdviceOptions } from './knobs.js';
import { reducerMoves } from './reduce-moves.js';
import { predictWithoutFaults, repair } from './repair.js';
import { withChanges } from './resource-options.js';
import { search } from './search.js';
import { freedom, spaceFor } from './space.js';
import { isDanger, tryOut, type Trial } from './trial.js';

export interface Advice {
  /** Only what should change, by current name. Values are whole, not masked. */
  changes: Record<string, string>;
  /** The finding that a changed property cures, where it cures one. */
  cures: Map<string, Finding>;
  /** The job with the cures alone. */
  repaired?: Prediction;
  /** The job with all the changes. */
  prediction?: Prediction;
  /** The dangers that remain with them. */
  uncured: Finding[];
  /** What another reducer count would gain on top, where it may not change. */
  otherReducers?: { reducers: number; seconds: number; spilledRecords: number };
}

/** Each round is what a fresh call would advise, so advice that is applied leaves nothing to advise. */
const MAX_ROUNDS = 4;
const MAX_REJECTIONS = 6;

/** The search uses estimates; a full prediction and the rules have the last word. */
function isAcceptable(after: Trial, before: Trial): boolean {
  const known = new Set(before.findings.filter(isDanger).map(({ rule }) => rule));
  const spills = (trial: Trial): number => trial.prediction?.spilledRecords ?? Infinity;
  return (
    spills(after) <= spills(before) &&
    after.findings.filter(isDanger).every(({ rule }) => known.has(rule))
  );
}

function improve(
  trial: Trial,
  estimator: Estimator,
  options: AdviceOptions,
): { trial: Trial; changes: Record<string, string> } | undefined {
  if (!trial.prediction) return undefined;
  const space = spaceFor(trial.settings, trial.prediction, estimator, options);
  for (const candidate of search(space, options.goal ?? 'time').slice(0, MAX_REJECTIONS)) {
    const changes = changesBetween(space.today, candidate);
    const after = tryOut(estimator.workload, withChanges(trial.settings, changes));
    if (isAcceptable(after, trial)) return { trial: after, changes };
  }
  return undefined;
}

function otherReducers(
  { settings, prediction }: Trial,
  estimator: Estimator,
  options: AdviceOptions,
): Advice['otherReducers'] {
  if (!prediction || options.allow?.includes('reducers')) return undefined;
  const space = spaceFor(settings, prediction, estimator, { ...options, allow: ['reducers'] });
  const [best] = space.isFree(KEY.reducers)
    ? search(space, options.goal ?? 'time', [reducerMoves], 1)
    : [];
  if (!best || best.reducers === space.today.reducers) return undefined;
  const { seconds, spilledRecords } = estimator.estimate(best).exact;
  return { reducers: best.reducers, seconds, spilledRecords };
}

/** First makes the job run, then makes it faster or cheaper. */
export function advise(workload: Workload, start: Trial, options: AdviceOptions): Advice {
  const repaired = repair(workload, start, freedom(start.settings, options));
  const { changes, cures } = repaired;
  const estimator = new Estimator(workload);
  let { trial } = repaired;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const better = improve(trial, estimator, options);
    if (!better) break;
    Object.assign(changes, better.changes);
    trial = better.trial;
  }
  return {
    changes: Object.fromEntries(
      Object.entries(changes).filter(([name, value]) => start.settings.get(name)?.value !== value),
    ),
    cures,
    repaired: repaired.trial.prediction,
    prediction: trial.prediction ?? predictWithoutFaults(workload, trial),
    uncured: trial.findings.filter(isDanger),
    otherReducers: otherReducers(trial, estimator, options),
  };
}
