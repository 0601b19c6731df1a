import { withChanges } from '../config/values.js';
import { CONTAINER_KEY, KEY, TASK_KINDS } from '../hadoop/keys.js';
import type { Prediction } from '../model/prediction.js';
import type { Workload } from '../model/workload.js';
import { isDanger } from '../rules/check.js';
import type { Finding } from '../rules/rule.js';
import { Estimator } from './estimate.js';
import { changesBetween, type AdviceOptions, type Candidate } from './knobs.js';
import { reducerMoves } from './reduce-moves.js';
import { predictWithoutFaults, repair } from './repair.js';
import { search } from './search.js';
import { freedom, spaceFor, type Space } from './space.js';
import { tryOut, type Trial } from './trial.js';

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
const MAX_REJECTIONS = 10;
/** Another reducer count is mentioned if it leaves at most this share of the time or the spills. */
const WORTH_A_MENTION = 0.85;

/** The dangers that a change of settings brings. */
function newDangers(after: Trial, before: Trial): Finding[] {
  const known = new Set(before.findings.filter(isDanger).map(({ rule }) => rule));
  return after.findings.filter((finding) => isDanger(finding) && !known.has(finding.rule));
}

/** The space without the candidate's containers, where the dangers go back to them. */
function withoutBlamed(space: Space, candidate: Candidate, dangers: Finding[]): Space | undefined {
  const blamed = TASK_KINDS.filter((kind) => {
    const { memory, opts } = CONTAINER_KEY[kind];
    return (
      candidate[kind].changes &&
      dangers.some(({ properties }) => properties.includes(memory) || properties.includes(opts))
    );
  });
  if (blamed.length === 0) return undefined;
  const resources = { ...space.resources };
  for (const kind of blamed)
    resources[kind] = resources[kind].filter((option) => option !== candidate[kind]);
  return { ...space, resources };
}

/** The search uses estimates; a full prediction and the rules have the last word. */
function improve(
  trial: Trial,
  estimator: Estimator,
  options: AdviceOptions,
): { trial: Trial; changes: Record<string, string> } | undefined {
  if (!trial.prediction) return undefined;
  const { goal = 'time' } = options;
  let space = spaceFor(trial.settings, trial.prediction, estimator, options);
  let candidates = search(space, goal);
  for (let rejections = 0; candidates[0] && rejections < MAX_REJECTIONS; rejections++) {
    const changes = changesBetween(space.today, candidates[0]);
    const after = tryOut(estimator.workload, withChanges(trial.settings, changes));
    const dangers = newDangers(after, trial);
    const spillsMore =
      (after.prediction?.spilledRecords ?? Infinity) > trial.prediction.spilledRecords;
    if (dangers.length === 0 && !spillsMore) return { trial: after, changes };
    const narrower = withoutBlamed(space, candidates[0], dangers);
    space = narrower ?? space;
    candidates = narrower ? search(space, goal) : candidates.slice(1);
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
  const now = estimator.estimate(space.today).exact;
  const { seconds, spilledRecords } = estimator.estimate(best).exact;
  const notable =
    seconds < WORTH_A_MENTION * now.seconds ||
    spilledRecords < WORTH_A_MENTION * now.spilledRecords;
  return notable ? { reducers: best.reducers, seconds, spilledRecords } : undefined;
}

/** First makes the job run, then makes it faster or cheaper. Only a full report needs `withOtherReducers`. */
export function advise(
  workload: Workload,
  start: Trial,
  options: AdviceOptions,
  withOtherReducers = false,
): Advice {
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
    otherReducers: withOtherReducers ? otherReducers(trial, estimator, options) : undefined,
  };
}
