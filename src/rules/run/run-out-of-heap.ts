import type { Settings } from '../../config/types.js';
import { KEY, type ContainerKind } from '../../hadoop/keys.js';
import { worstShufflePeak } from '../../model/memory.js';
import { shuffleLimits } from '../../model/shuffle-limits.js';
import { readResources, readShuffleTuning } from '../../model/tuning.js';
import { formatBytes, MB } from '../../text/units.js';
import type { Diagnosis, Rule } from '../rule.js';
import { javaOf } from '../scope.js';
import { causeOf, failedContainers, failureFinding } from './support/failure.js';
import { advise, containerPair, onRun, type PastRun } from './support/past-run.js';
import { resize } from './support/resize.js';

/** Nothing says how much more was needed, so a cure has to give clearly more. */
const CURING_GROWTH = 1.5;
/** Shares of the heap's largest space: one that a sort buffer cannot have, and one that it can. */
const SORT_BUFFER_SHARE = { fatal: 0.9, safe: 0.7 };
/** The shuffle's peak as a share of the heap, which the old generation holds with room to spare. */
const SAFE_SHUFFLE_SHARE = 0.6;

export const runOutOfHeap: Rule = {
  name: 'run-out-of-heap',
  docs: {
    summary: 'A task of the run threw OutOfMemoryError, and the settings leave it no more room.',
    why: "The heap holds Hadoop's buffers and the job's own objects. The error tells which did not fit: the sort buffer, the shuffle's fetches, or the job's code beside them.",
    example: '# A run that failed with: Error: Java heap space\nmapreduce.map.java.opts=-Xmx200m',
    fix: 'Shrink the buffer at fault, or double the heap and grow the container with it.',
    silence:
      "When the job's code has been changed to hold less: take observed.error out of the profile.",
  },
  hides: ['sort-buffer-above-heap'],
  check: onRun((run) =>
    causeOf(run) === 'heap' ? failedContainers(run).map((kind) => judge(run, kind)) : [],
  ),
};

function sortBuffer({ observed }: PastRun, settings: Settings, kind: ContainerKind): number {
  return kind === 'map' && observed.reducers !== 0 ? (settings.number(KEY.sortMb) ?? 0) * MB : 0;
}

function judge(run: PastRun, kind: ContainerKind): Diagnosis | undefined {
  const { error = '' } = run.observed;
  if (
    kind === 'reduce' &&
    /ShuffleError|error in shuffle|InMemoryMapOutput|MergeManager/.test(error)
  )
    return judgeShuffle(run);
  const { heap } = readResources(run.before, kind, javaOf(run));
  const buffer = sortBuffer(run, run.before, kind);
  // Where the buffer would have fitted, the run had settings other than those known.
  return buffer >= SORT_BUFFER_SHARE.fatal * heap.largestSpace
    ? judgeSortBuffer(run, buffer, heap.max)
    : judgeOwnCode(run, kind);
}

function judgeSortBuffer(run: PastRun, buffer: number, heapBefore: number): Diagnosis | undefined {
  const { heap } = readResources(run.settings, 'map', javaOf(run));
  const safe = SORT_BUFFER_SHARE.safe * heap.largestSpace;
  if (sortBuffer(run, run.settings, 'map') <= SORT_BUFFER_SHARE.fatal * heap.largestSpace)
    return undefined;
  return {
    ...failureFinding(
      run,
      'map',
      `ran out of heap, since its sort buffer of ${formatBytes(buffer)} is one array and does not fit a heap of ${formatBytes(heapBefore)}.`,
    ),
    properties: [KEY.sortMb, containerPair(run, 'map').now.optsKey],
    change: { [KEY.sortMb]: String(Math.max(1, Math.floor(safe / MB))) },
  };
}

function judgeShuffle(run: PastRun): Diagnosis | undefined {
  const [was, now] = [run.before, run.settings].map((settings) => {
    const tuning = readShuffleTuning(settings, javaOf(run));

    const { usable } = tuning.reduce.heap;
    return { tuning, usable, peak: worstShufflePeak(shuffleLimits(tuning)) };
  });
  if (!was || !now) return undefined;
  const safeShare = Math.min(SAFE_SHUFFLE_SHARE, was.peak / was.usable / CURING_GROWTH);
  if (now.peak / now.usable <= safeShare) return undefined;
  const cut = safeShare / (now.peak / now.usable);
  const percent = Math.max(0.01, Math.floor(now.tuning.shuffleBufferPercent * cut * 100) / 100);
  if (Number.isNaN(percent)) return undefined;
  // With a heap this much larger, the same outputs no longer overshoot the buffer by as much.
  const roomier = now.usable >= 2 * was.usable && now.peak < now.usable;
  return {
    ...failureFinding(
      run,
      'reduce',
      `ran out of heap in the shuffle, whose fetches could take ${formatBytes(was.peak)} of the ${formatBytes(was.usable)} there was.`,
    ),
    ...(roomier && { severity: 'warning', outcome: 'at-risk' }),
    properties: [KEY.shuffleBufferPercent, KEY.singleLimitPercent],
    change: { [KEY.shuffleBufferPercent]: String(percent) },
  };
}

function judgeOwnCode(run: PastRun, kind: ContainerKind): Diagnosis | undefined {
  const [was, now] = [run.before, run.settings].map((settings) => {
    const { heap } = readResources(settings, kind, javaOf(run));
    const kept =
      kind === 'reduce'
        ? shuffleLimits(readShuffleTuning(settings, javaOf(run))).maxInMemReduce
        : 0;
    const buffer = sortBuffer(run, settings, kind) + kept;
    return { heap, buffer, free: heap.usable - buffer };
  });
  if (!was || !now || now.free >= CURING_GROWTH * was.free) return undefined;
  const heap = Math.max(
    2 * was.heap.max,
    (2 * was.free + now.buffer) * (now.heap.max / now.heap.usable),
  );
  const beside =
    was.buffer > 0 ? `, of which Hadoop's buffers took ${formatBytes(was.buffer)}` : '';
  return {
    ...failureFinding(
      run,
      kind,
      `ran out of its heap of ${formatBytes(was.heap.max)}${beside}. The run does not tell how much more it needs; twice as much is the usual next step.`,
    ),
    ...advise(run, resize(run, containerPair(run, kind).now, Math.ceil(heap / MB))),
  };
}
