import { TASK_KINDS } from '../hadoop/keys.js';
import { MB } from '../text/units.js';
import { leavesRoom } from './admissible.js';
import type { Estimate } from './estimate.js';
import { namesChanged, type Candidate, type Goal } from './knobs.js';
import { MOVES, undoMoves, withWidestFactor, type Move } from './moves.js';
import type { Space } from './space.js';

/** The model cannot tell times this close apart, so the one with fewer spills wins. */
const TIE = 1.05;
/** Fewer spills may cost this much against today's settings, which is below a run's noise. */
const NO_SLOWER = 1.02;
/** Among ties: what a share of the spills, one more setting, a wider merge and a share of the memory count, where a share of the time counts 1. */
const WEIGHT = { spills: 2, change: 0.005, factor: 1e-6, memory: 0.002 };
/** Advice that is no faster must save at least this share of the spills. */
const NOTABLE_SPILLS = 0.02;
/** Spills count as a share of at least this much, so that a few kilobytes earn no advice. */
const SMALL_JOB = 32 * MB;
/** A shuffle that the margin would overflow, as today's may, is only kept if nothing else can be had. */
const UNSAFE = 2;
const MAX_ROUNDS = 4;

interface Scored {
  candidate: Candidate;
  estimate: Estimate;
  /** The goal's measure. */
  cost: number;
  changes: number;
}

function measure(goal: Goal, { seconds, gigabyteHours }: Estimate['exact']): number {
  return goal === 'time' ? seconds : gigabyteHours;
}

/** Scores the candidates that advice may give, and remembers them. */
class Scorer {
  readonly seen: Scored[] = [];
  readonly now: Estimate;

  constructor(
    private readonly space: Space,
    private readonly goal: Goal,
  ) {
    this.now = space.estimator.estimate(space.today);
  }

  score(candidate: Candidate): Scored | undefined {
    const { space, now } = this;
    const { today, estimator } = space;
    if (!leavesRoom(candidate, space)) return undefined;
    const changed = namesChanged(today, candidate);
    if (!changed.every(space.isFree)) return undefined;
    const estimate = estimator.estimate(candidate);
    if (
      estimate.load > Math.max(1, now.load) ||
      estimate.exact.spilledRecords > now.exact.spilledRecords * (1 + 1e-9)
    )
      return undefined;
    // More tasks only finish sooner if there is room for them, which an unknown cluster may lack.
    const roomUnknown = estimator.workload.cluster.nodes === Infinity && !today.local;
    if (roomUnknown && estimate.gigabyteHours > now.gigabyteHours * TIE) return undefined;
    const cost = measure(this.goal, estimate) * (estimate.load > 1 ? UNSAFE : 1);
    const scored = { candidate, estimate, changes: changed.length, cost };
    this.seen.push(scored);
    return scored;
  }

  /** Takes the best step of each move in turn, until none helps. */
  descend(
    start: Scored,
    within: Space,
    moves: readonly Move[],
    rounds: number,
    rank: (scored: Scored) => number,
  ): Scored {
    let best = start;
    for (let tried = 0, idle = 0; idle < moves.length && tried < rounds * moves.length; tried++) {
      const from = best;
      for (const candidate of (moves[tried % moves.length] as Move)(from.candidate, within)) {
        const step = this.score(candidate);
        if (step && rank(step) < rank(best) * (1 - 1e-9)) best = step;
      }
      // A move has just tried all its steps, so only the others can help next, unless it is alone.
      idle = best === from ? idle + 1 : Math.min(1, moves.length - 1);
    }
    return best;
  }
}

function inTodaysContainers(space: Space): Space {
  const [map = [], reduce = []] = TASK_KINDS.map((kind) =>
    space.resources[kind].filter(({ grantedMb }) => grantedMb <= space.today[kind].grantedMb),
  );
  const same =
    map.length === space.resources.map.length && reduce.length === space.resources.reduce.length;
  return same ? space : { ...space, resources: { map, reduce } };
}

/** The candidates worth advising, best first. None means that there is nothing to change. */
export function search(space: Space, goal: Goal, moves = MOVES, rounds = MAX_ROUNDS): Candidate[] {
  const { today } = space;
  const scorer = new Scorer(space, goal);
  const { now } = scorer;
  const byCost = ({ cost }: Scored): number => cost;
  scorer.score(today);

  // A wide merge is never slower, so it hides no other gain. The tie-break narrows it again.
  const wide = withWidestFactor(today, space);
  const start = scorer.score(wide) ?? {
    candidate: wide,
    estimate: now,
    cost: Infinity,
    changes: 0,
  };
  let within = inTodaysContainers(space);
  let fastest = scorer.descend(start, within, moves, rounds, byCost);
  if (within !== space) {
    const inToday = scorer.seen.length;
    const grown = scorer.descend(fastest, space, moves, rounds, byCost);
    // A larger container must do better than a tie.
    if (grown.cost * TIE < fastest.cost) [fastest, within] = [grown, space];
    else scorer.seen.length = inToday;
  }

  const { records, bytes } = space.estimator.workload.volume;
  const spillScale = Math.max(
    1,
    now.exact.spilledRecords,
    (SMALL_JOB * records) / Math.max(1, bytes),
  );
  const ceiling = fastest.cost * TIE;
  const preference = ({ candidate, estimate, cost, changes }: Scored): number =>
    cost > ceiling ||
    cost === Infinity ||
    measure(goal, estimate.exact) > measure(goal, now.exact) * NO_SLOWER
      ? Infinity
      : cost / fastest.cost +
        (WEIGHT.spills * estimate.spilledRecords) / spillScale +
        WEIGHT.change * changes +
        WEIGHT.factor * candidate.factor +
        (WEIGHT.memory * estimate.gigabyteHours) / now.gigabyteHours;
  const bestSeen = scorer.seen.reduce(
    (best, scored) => (preference(scored) < preference(best) ? scored : best),
    fastest,
  );
  const preferred = scorer.descend(bestSeen, within, moves, rounds - 1, preference);
  scorer.descend(preferred, within, [undoMoves], preferred.changes, preference);

  const gains = ({ estimate: { exact } }: Scored): boolean =>
    measure(goal, exact) * TIE < measure(goal, now.exact) ||
    now.exact.spilledRecords - exact.spilledRecords > NOTABLE_SPILLS * spillScale;
  const ranked = scorer.seen
    .filter((scored) => preference(scored) < Infinity)
    .sort((a, b) => preference(a) - preference(b));
  // If the best is not worth its changes, a worse one is not either.
  if (!ranked[0] || !gains(ranked[0])) return [];
  return ranked
    .filter((scored, index) => gains(scored) && scored.estimate !== ranked[index - 1]?.estimate)
    .map(({ candidate }) => candidate);
}
