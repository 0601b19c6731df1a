import type { RunTimes } from '../run.js';

const STAMP = /(?<!\d)(\d{4}|\d\d)[/-](\d\d)[/-](\d\d)[ T](\d\d):(\d\d):(\d\d)/g;
const EVENT =
  /\bmap (?:= )?(\d{1,3})%,? {1,4}reduce (?:= )?(\d{1,3})%|(Running job:|running in uber mode)|completed successfully|failed with state|Job complete:/gi;
/** Enough to hold the time stamp, level, thread and logger of one line. */
const LONGEST_PREFIX = 160;

/** The time stamp nearest before `index` on its line. Only differences count, so any zone will do. */
function secondsAt(text: string, index: number): number | undefined {
  const before = text.slice(Math.max(0, index - LONGEST_PREFIX), index);
  const stamp = [...before.slice(before.lastIndexOf('\n') + 1).matchAll(STAMP)].at(-1);
  if (!stamp) return undefined;
  const [year = 0, month = 1, ...rest] = stamp.slice(1).map(Number);
  return Date.UTC(year < 100 ? year + 2000 : year, month - 1, ...rest) / 1000;
}

function between(from?: number, to?: number): number | undefined {
  return from !== undefined && to !== undefined && to >= from ? to - from : undefined;
}

/** A reducer's progress is a third each for the shuffle, the merge and `reduce()`. */
const REDUCE_PHASE = { from: 67, percent: 100 / 3 };
/** Reducers ran in one wave if each lasted for this share of the time after the maps. */
const ONE_WAVE_SHARE = 0.7;

/** How long `reduce()` takes at the pace of these progress lines, which may be any part of it. */
function reducePhaseSeconds(points: { percent: number; time?: number }[]): number | undefined {
  const [first, last] = [points[0], points.at(-1)];
  const seconds = between(first?.time, last?.time);
  const span = (last?.percent ?? 0) - (first?.percent ?? 0);
  return seconds && span >= 2 ? (seconds / span) * REDUCE_PHASE.percent : undefined;
}

interface Timeline {
  times: RunTimes;
  /** The last progress of the maps, from 0 to 1. */
  mapProgress?: number;
}

/** Phase times from the progress lines. The client polls, so each is good to a second or so. */
export function readTimeline(text: string, reducers = 0, reduceMillis = 0): Timeline {
  const reducing: { percent: number; time?: number }[] = [];
  let started, mapsStarted, reducersStarted, mapsEnded, ended, mapProgress: number | undefined;
  for (const { 1: map, 2: reduce, 3: start, index } of text.matchAll(EVENT)) {
    const now = secondsAt(text, index);
    if (start || map === '0') started ??= now;
    if (map === undefined) {
      if (!start) ended = now;
      continue;
    }
    mapProgress = Math.min(1, Number(map) / 100);
    if (map === '0') mapsStarted ??= now;
    if (reduce !== '0') reducersStarted ??= now;
    if (Number(reduce) >= REDUCE_PHASE.from && Number(reduce) !== reducing.at(-1)?.percent)
      reducing.push({ percent: Number(reduce), time: now });
    // A lost map takes the progress back below 100%.
    mapsEnded = map === '100' ? (mapsEnded ?? now) : undefined;
    if (map === '100' && (reduce === '100' || reducers === 0)) ended = now;
  }
  const early = between(reducersStarted, mapsEnded);
  const tail = reducers > 0 ? between(mapsEnded, ended) : undefined;
  const oneWave = tail !== undefined && reduceMillis >= ONE_WAVE_SHARE * reducers * tail * 1000;
  const phase = oneWave ? reducePhaseSeconds(reducing) : undefined;
  return {
    mapProgress,
    times: {
      wallSeconds: between(started, ended),
      mapPhaseSeconds: between(mapsStarted, mapsEnded),
      reduceTailSeconds: tail,
      reducePhaseMillis: phase && Math.round(Math.min(phase, tail ?? 0) * reducers * 1000),
      // Progress is a mean over reducers, so it tells when one started only if there is just one.
      reduceWaitMillis: early && reducers === 1 ? early * 1000 : undefined,
    },
  };
}
