import { has } from '../hadoop/facts.js';
import { INT_MAX } from '../hadoop/java-numbers.js';
import { KEY } from '../hadoop/keys.js';
import { slots } from '../model/cluster.js';
import { safeCapacity } from '../model/memory.js';
import { shuffleLimits } from '../model/shuffle-limits.js';
import { roundDown, roundUp, shareDown, shareUp } from '../text/rounding.js';
import { MB } from '../text/units.js';
import { KNOBS, type Candidate, type Knob, type ResourceOption } from './knobs.js';
import type { Space } from './space.js';

const SHUFFLE_KNOBS = [
  'totalBytes',
  'shuffleBufferPercent',
  'singleLimitPercent',
  'mergePercent',
  'retainPercent',
] as const;

/** Late enough that most of the buffer can be kept, with room left to fetch during a merge. */
const LATE_MERGE = 0.95;
const SINGLE_LIMITS = [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9];
const BUFFER_STEPS = [0.05, 0.1, 0.15, 0.2];
/** Sends all but tiny outputs straight to disk, which saves a merge when one pass takes them all. */
const BYPASS = 0.01;
/** Of the largest output with its margin: a limit here leaves only the short last splits in memory. */
const BYPASS_SHARE = 0.7;
const REDUCER_SCALES = [0.25, 0.5, 2, 4, 8];

export function withTodaysShuffle(
  from: Candidate,
  reduce: ResourceOption,
  today: Candidate,
): Candidate {
  return Object.assign(
    { ...from, reduce },
    ...SHUFFLE_KNOBS.map((knob) => ({ [knob]: today[knob] })),
  ) as Candidate;
}

/** `from` with those of the values that may change. */
function set(from: Candidate, values: Partial<Record<Knob, number>>, space: Space): Candidate {
  const candidate = { ...from };
  for (const knob of SHUFFLE_KNOBS) {
    const value = values[knob];
    if (value !== undefined && space.isFree(KNOBS[knob])) candidate[knob] = value;
  }
  return candidate;
}

/** The largest buffer whose worst case, one more output of the single limit, still fits the heap. */
function withLargeBuffer(from: Candidate, outputBytes: number, space: Space): Candidate {
  const { heap } = from.reduce;
  const liftsClamp =
    from.totalBytes !== undefined ||
    (has(from.release, 'shuffleHeapClamp') && heap.usable > INT_MAX);
  const based = set(
    from,
    { totalBytes: liftsClamp ? roundDown(heap.usable / MB) * MB : undefined },
    space,
  );
  const { base } = shuffleLimits(based);
  const capacity = safeCapacity(heap);
  const singleShare = outputBytes / Math.max(1, Math.min(base, capacity - outputBytes));
  const singleLimitPercent =
    SINGLE_LIMITS.find((limit) => limit > singleShare) ?? from.singleLimitPercent;
  const shuffleBufferPercent = Math.min(1, shareDown(capacity / (1 + singleLimitPercent) / base));
  return set(based, { singleLimitPercent, shuffleBufferPercent, mergePercent: LATE_MERGE }, space);
}

/** Keeps the reducer's input in memory during `reduce()`, as far as the job's own code allows. */
function withRetention(from: Candidate, inputBytes: number, space: Space): Candidate {
  const { heap } = from.reduce;
  const whole = has(from.release, 'shuffleHeapClamp')
    ? heap.usable
    : shuffleLimits(from).memoryLimit;
  const allowed = shareDown(space.code.reduce.bufferRoom(heap) / whole);
  return set(from, { retainPercent: Math.min(1, allowed, shareUp(inputBytes / whole)) }, space);
}

/** Shrinks a buffer that this job's outputs would overflow. */
function withinHeap(from: Candidate, space: Space): Candidate {
  const { load } = space.estimator.estimate(from);
  return load > 1
    ? set(from, { shuffleBufferPercent: shareDown(from.shuffleBufferPercent / load) }, space)
    : from;
}

function movesWith(from: Candidate, reduce: ResourceOption, space: Space): Candidate[] {
  const { today } = space;
  const plain = withTodaysShuffle(from, reduce, today);
  const { reducerBytes, largestOutput } = space.estimator.estimate(from);
  const large = withLargeBuffer(plain, largestOutput, space);
  const moves = [plain, large]
    .map((move) => withinHeap(move, space))
    .flatMap((move) => [move, withRetention(move, reducerBytes, space)]);
  // Large outputs go straight to disk, and the small ones are all kept.
  const bypassing = set(
    plain,
    {
      singleLimitPercent: shareDown(
        (BYPASS_SHARE * largestOutput) / shuffleLimits(plain).memoryLimit,
      ),
    },
    space,
  );
  const bypasses =
    bypassing.singleLimitPercent > 0 && bypassing.singleLimitPercent < plain.singleLimitPercent;
  if (bypasses) moves.push(withRetention(bypassing, reducerBytes, space));
  return reduce === today.reduce
    ? [...moves, set(plain, { singleLimitPercent: BYPASS }, space)]
    : moves;
}

/** For each heap: today's shares and the largest safe buffer, each with and without keeping the input in memory. */
export function shuffleMoves(from: Candidate, space: Space): Candidate[] {
  if (from.reducers === 0) return [];
  const { reducerBytes } = space.estimator.estimate(from);
  const moves: Candidate[] = [];
  let settled = false;
  for (const reduce of space.resources.reduce) {
    // Once a smaller container holds the whole input, a larger one gains nothing.
    if (settled && reduce.grantedMb > space.today.reduce.grantedMb) continue;
    moves.push(...movesWith(from, reduce, space));
    settled ||= space.code.reduce.bufferRoom(reduce.heap) > 2 * reducerBytes;
  }
  return moves;
}

/** What is left in memory after the last merge depends on where the merges fall, so a smaller buffer may keep more. */
export function thresholdMoves(from: Candidate, space: Space): Candidate[] {
  if (from.reducers === 0 || from.retainPercent === 0) return [];
  const { reducerBytes } = space.estimator.estimate(from);
  return BUFFER_STEPS.map((step) => shareDown(from.shuffleBufferPercent - step))
    .filter((share) => share > 0)
    .map((shuffleBufferPercent) =>
      withRetention(set(from, { shuffleBufferPercent }, space), reducerBytes, space),
    );
}

/** Other reducer counts: multiples, whole waves, and just enough for each to keep its input in memory. */
export function reducerMoves(from: Candidate, space: Space): Candidate[] {
  if (from.reducers === 0 || !space.isFree(KEY.reducers)) return [];
  const { workload } = space.estimator;
  const fullest =
    space.resources.reduce.findLast(
      ({ grantedMb }) => grantedMb === space.today.reduce.grantedMb,
    ) ?? from.reduce;
  const shuffled = space.estimator.estimate(from).reducerBytes * from.reducers;
  const inMemory = Math.ceil(
    (1.1 * shuffled) / Math.max(MB, space.code.reduce.bufferRoom(fullest.heap)),
  );
  const wave = slots(workload.cluster, from, from.reduce);
  const counts = [...REDUCER_SCALES.map((scale) => from.reducers * scale), inMemory].map(roundUp);
  if (Number.isFinite(wave)) counts.push(wave, wave * Math.ceil(inMemory / wave));
  // A key goes to one reducer, so more reducers than keys would get nothing.
  const most = workload.job.mapOutput?.distinctKeys ?? INT_MAX;
  const sameSize = {
    ...space,
    resources: { ...space.resources, reduce: [...new Set([from.reduce, fullest])] },
  };
  return [...new Set(counts)]
    .filter((reducers) => reducers >= 1 && reducers <= most && reducers !== from.reducers)
    .flatMap((reducers) => shuffleMoves({ ...from, reducers }, sameSize));
}
