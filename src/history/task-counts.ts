import type { Counters } from './counters.js';
import type { Run } from './run.js';

interface TaskCounts {
  maps?: number;
  reducers?: number;
  /** A note, where the counts are not certain. */
  doubt?: string;
}

/**
 * The task counts that the attempts allow. A killed attempt that was never
 * launched is counted as killed all the same, so kills give only a bound.
 */
function attemptRange(
  counters: Counters,
  kind: 'MAPS' | 'REDUCES',
): { least: number; most: number } | undefined {
  const launched = counters[`TOTAL_LAUNCHED_${kind}`];
  if (!launched) return undefined;
  const most = Math.max(1, launched - (counters[`NUM_FAILED_${kind}`] ?? 0));
  return { least: Math.max(1, most - (counters[`NUM_KILLED_${kind}`] ?? 0)), most };
}

const MOST_REDUCERS_TRIED = 100_000;

/** The real numbers of splits and reducers, where the counters hold only launched attempts. */
export function countTasks(
  counters: Counters,
  outcome: Run['outcome'],
  stated: TaskCounts,
): TaskCounts {
  const mapRange = attemptRange(counters, 'MAPS');
  const reduceRange = attemptRange(counters, 'REDUCES');
  if (outcome !== 'succeeds')
    return { maps: stated.maps ?? mapRange?.most, reducers: stated.reducers };

  const shuffles = ['MAP_OUTPUT_BYTES', 'REDUCE_INPUT_RECORDS', 'REDUCE_INPUT_GROUPS'].some(
    (name) => name in counters,
  );
  const mapOnly =
    !reduceRange &&
    !shuffles &&
    'MAP_OUTPUT_RECORDS' in counters &&
    'SPILLED_RECORDS' in counters &&
    !counters.SPILLED_RECORDS;
  // Each map's output holds one segment for each reducer, and each is shuffled once.
  const segments = counters.SHUFFLED_MAPS;
  if (mapOnly || !segments) {
    const maps = stated.maps ?? mapRange?.least;
    const unsure = stated.maps === undefined && maps !== undefined && maps > 1;
    return {
      maps,
      reducers: stated.reducers ?? (mapOnly ? 0 : reduceRange?.least),
      doubt: unsure
        ? 'The run gives no split count, so its successful map attempts stand for it.'
        : undefined,
    };
  }

  if (stated.maps && segments % stated.maps === 0)
    return { maps: stated.maps, reducers: segments / stated.maps };
  const { least = 1, most = Math.min(segments, MOST_REDUCERS_TRIED) } = reduceRange ?? {};
  for (
    let reducers = stated.reducers || least;
    reducers <= Math.min(most, least + MOST_REDUCERS_TRIED);
    reducers++
  ) {
    const maps = segments / reducers;
    // A map whose output was lost runs again without counting as failed, so only the top is firm.
    if (!Number.isInteger(maps) || maps > (mapRange?.most ?? maps) || stated.maps) continue;
    const doubt = `The counters do not say how many reducers shared ${segments} map outputs, so one is assumed. Set reducers and input.splits in the profile if there were more.`;
    return {
      maps,
      reducers,
      doubt: reduceRange || mapRange || stated.reducers || segments === 1 ? undefined : doubt,
    };
  }
  return { maps: stated.maps ?? mapRange?.least, reducers: stated.reducers ?? reduceRange?.least };
}
