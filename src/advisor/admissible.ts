import { shuffleLimits } from '../model/shuffle-limits.js';
import type { Candidate } from './knobs.js';
import { sortRoomMb } from './map-moves.js';
import type { Space } from './space.js';
import { safeCapacity, worstShufflePeak } from '../model/memory.js';

/** Whether the buffers leave the job's own code its memory. What stays as it is today is not judged again. */
export function leavesRoom(candidate: Candidate, space: Space): boolean {
  const { today, code } = space;
  const { map, reduce, sortMb } = candidate;
  const mapNoTighter = map.heap.max >= today.map.heap.max && sortMb <= today.sortMb;
  if (candidate.reducers === 0) return mapNoTighter || code.map.bufferRoom(map.heap) >= 0;
  if (!mapNoTighter && sortMb > sortRoomMb(space, map)) return false;

  const limits = shuffleLimits(candidate);
  const before = shuffleLimits(today);
  if (limits.maxSingleShuffleLimit >= limits.mergeThreshold) return false;
  const sameHeap = reduce.heap.max === today.reduce.heap.max;
  // Skew can make one reducer's outputs any size, so a buffer that advice enlarges must survive the worst.
  const enlarged =
    worstShufflePeak(limits) / reduce.heap.usable >
    1.001 * (worstShufflePeak(before) / today.reduce.heap.usable);
  if (enlarged && worstShufflePeak(limits) > safeCapacity(reduce.heap)) return false;
  const keepsNoMore =
    limits.maxInMemReduce <= before.maxInMemReduce &&
    limits.mergeThreshold <= before.mergeThreshold;
  const unchanged =
    sameHeap &&
    keepsNoMore &&
    candidate.reducers === today.reducers &&
    limits.maxSingleShuffleLimit <= before.maxSingleShuffleLimit;
  const kept = Math.min(limits.maxInMemReduce, limits.mergeThreshold);
  return (
    unchanged ||
    (kept === 0 && reduce.heap.max >= today.reduce.heap.max) ||
    kept <= code.reduce.bufferRoom(reduce.heap)
  );
}
