import { DEFAULT_CODEC, SNAPPY } from '../hadoop/codecs.js';
import { has } from '../hadoop/facts.js';
import { KEY, TASK_KINDS } from '../hadoop/keys.js';
import { ASSUMED_DISK } from '../model/costs.js';
import { KNOB_NAMES, type Candidate } from './knobs.js';
import { bufferMoves, splitMoves } from './map-moves.js';
import { reducerMoves, shuffleMoves, thresholdMoves, withTodaysShuffle } from './reduce-moves.js';
import type { Space } from './space.js';

/** The candidates one step away, along one line of thought. */
export type Move = (from: Candidate, space: Space) => Candidate[];

/** Each file in a pass is open and has buffers, so the factor stays well below the usual limit of 1024. */
const FACTORS = [20, 50, 100, 200];
const SLOWSTARTS = [0.5, 0.8, 0.95];

const factorMoves: Move = (from, { today }) =>
  [today.factor, ...FACTORS.filter((factor) => factor > today.factor)].map((factor) => ({
    ...from,
    factor,
  }));

export function withWidestFactor(from: Candidate, space: Space): Candidate {
  const widens = from.reducers > 0 && space.isFree(KEY.sortFactor);
  return widens ? { ...from, factor: Math.max(from.factor, ...FACTORS) } : from;
}

const slowstartMoves: Move = (from, { today, estimator }) =>
  today.local || estimator.workload.cluster.nodes === Infinity
    ? []
    : [today.slowstart, ...SLOWSTARTS].map((slowstart) => ({ ...from, slowstart }));

/** Compression trades CPU for disk, so it is only weighed where the disk's speed is known. */
const codecMoves: Move = (from, { today, estimator }) => {
  if (estimator.workload.speed.disk === ASSUMED_DISK) return [];
  const codec = has(today.release, 'bundledFastCodecs') ? SNAPPY : (today.codec ?? DEFAULT_CODEC);
  return [
    { ...from, codec },
    { ...from, codec: today.codec },
  ];
};

/** Takes one change back, or all those of one side. */
export const undoMoves: Move = (from, { today }) => {
  const { map, sortMb, spillPercent } = today;

  const fields = [...KNOB_NAMES, ...TASK_KINDS, 'codec'] as const;
  return [
    { ...from, map, sortMb, spillPercent },
    withTodaysShuffle(from, today.reduce, today),
    ...fields
      .filter((field) => from[field] !== today[field])
      .map((field) => ({ ...from, [field]: today[field] })),
  ];
};

export const MOVES: readonly Move[] = [
  shuffleMoves,
  thresholdMoves,
  bufferMoves,
  reducerMoves,
  splitMoves,
  codecMoves,
  slowstartMoves,
  factorMoves,
];
