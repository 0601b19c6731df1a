import { TASK_KINDS } from '../hadoop/keys.js';
import { leavesRoom } from './admissible.js';
import type { Estimate } from './estimate.js';
import { changesBetween, type Candidate, type Goal } from './knobs.js';
import { MOVES, undoMoves, type Move } from './moves.js';
import type { Space } from './space.js';

/** The model cannot tell times this close apart, so the one with fewer spills wins. */
const TIE = 1.05;
/** Fewer spills may cost this much against today's settings, which is below a run's noise. */
const NO_SLOWER = 1.02;
/** Among ties: a share of spills counts this many times a share of time, and a setting must earn this share. */
const WEIGHT = { spills: 5, change: 0.004 };
/** Advice that is no faster must save at least this share of the spills. */
const NOTABLE_SPILLS = 0.02;
const MAX_ROUNDS = 4;

interface Scored {
  candidate: Candidate;
  estimate: Estimate;
  /** The goal's measure. A larger container must beat a tie to be worth asking for. */
  cost: number;
  grows: boolean;
  changes: number;
}

function measure(goal: Goal, { seconds, gigabyteHours }: Estimate['exact']): number {
  return goal === 'time' ? seconds : gigabyteHours;
}

/** Follows the best step of each move until none helps. */
function descend(
  start: Scored,
  moves: readonly Move[],
  steps: (from: Candidate, move: Move) => Scored[],
  rank: (scored: Scored) => number,
  rounds: number,
): Scored {
  let best = start;
  for (
    let tried = 0, sinceGain = 0;
    sinceGain < moves.length && tried < rounds * moves.length;
    tried++
  ) {
    const from = best;
    for (const step of steps(from.candidate, moves[tried % moves.length] as Move)) {
      if (rank(step) < rank(best) * (1 - 1e-9)) best = step;
    }
    sinceGain = best === from ? sinceGain + 1 : moves.length > 1 ? 1 : 0;
  }
  return best;
}

/** The candidates worth advising, best first. None means that there is nothing to change. */
export function search(space: Space, goal: Goal, moves = MOVES, rounds = MAX_ROUNDS): Candidate[] {
  const { today, estimator } = space;
  const now = estimator.estimate(today);
  const clusterKnown = estimator.workload.cluster.nodes !== Infinity;
  const seen: Scored[] = [];
  const score = (candidate: Candidate): Scored | undefined => {
    const changed = Object.keys(changesBetween(today, candidate));
    if (!changed.every(space.isFree) || !leavesRoom(candidate, space)) return undefined;
    const estimate = estimator.estimate(candidate);
    if (!estimate.safe || estimate.exact.spilledRecords > now.exact.spilledRecords * (1 + 1e-9))
      return undefined;
    // More tasks only finish sooner if there is room for them, which an unknown cluster may lack.
    if (!clusterKnown && !today.local && estimate.gigabyteHours > now.gigabyteHours * TIE)
      return undefined;
    const grows = TASK_KINDS.some((kind) => candidate[kind].grantedMb > today[kind].grantedMb);
    const scored = {
      candidate,
      estimate,
      grows,
      changes: changed.length,
      cost: measure(goal, estimate) * (grows ? TIE : 1),
    };
    seen.push(scored);
    return scored;
  };
  const steps = (from: Candidate, move: Move): Scored[] =>
    move(from, space).flatMap((step) => score(step) ?? []);

  const start = score(today) ?? {
    candidate: today,
    estimate: now,
    cost: Infinity,
    grows: false,
    changes: 0,
  };
  const fastest = descend(start, moves, steps, ({ cost }) => cost, rounds);
  const ceiling = Math.min(fastest.cost * TIE, Math.max(fastest.cost, start.cost * NO_SLOWER));
  const preference = ({ estimate, cost, grows, changes }: Scored): number =>
    cost > ceiling || cost === Infinity || (grows && !fastest.grows)
      ? Infinity
      : (WEIGHT.spills * estimate.spilledRecords) / Math.max(1, now.spilledRecords) +
        cost / fastest.cost +
        WEIGHT.change * changes;
  const preferred = descend(fastest, moves, steps, preference, rounds - 1);
  descend(preferred, [undoMoves], steps, preference, preferred.changes);

  const gains = ({ estimate: { exact } }: Scored): boolean =>
    measure(goal, exact) * TIE < measure(goal, now.exact) ||
    (exact.spilledRecords < now.exact.spilledRecords * (1 - NOTABLE_SPILLS) &&
      measure(goal, exact) <= measure(goal, now.exact) * NO_SLOWER);
  const ranked = seen
    .filter((scored) => preference(scored) < Infinity)
    .sort((a, b) => preference(a) - preference(b));
  const distinct = new Map<Estimate, Scored>();
  for (const scored of ranked)
    if (!distinct.has(scored.estimate)) distinct.set(scored.estimate, scored);
  return [...distinct.values()].filter(gains).map(({ candidate }) => candidate);
}
