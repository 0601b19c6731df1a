import { plural } from '../text/units.js';
import type { Counters } from './counters.js';
import type { Run } from './run.js';

type TaskCounts = Pick<Run, 'maps' | 'reducers' | 'guessed'>;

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

const MOST_REDUCERS = 100_000;
/** A split's descriptor holds a class name, a path, an offset and a length. */
const LEAST_SPLIT_BYTES = 60;

/** The reducer counts from `least` to `most` that share the segments out evenly. */
function divisorsOf(segments: number, least = 1, most = Infinity): number[] {
  const divisors = [];
  for (let reducers = least; reducers <= Math.min(most, segments, MOST_REDUCERS); reducers++) {
    if (segments % reducers === 0) divisors.push(reducers);
  }
  return divisors;
}

/** The local runner counts no attempts. Descriptors are of one size if the file names are. */
function guessReducers(segments: number, splitBytes = 0): number {
  const possible = divisorsOf(segments).filter(
    (reducers) => (splitBytes * reducers) / segments >= LEAST_SPLIT_BYTES,
  );
  return (
    possible.find((reducers) => splitBytes % (segments / reducers) === 0 && reducers < segments) ??
    possible[0] ??
    1
  );
}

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

  // Each map's output holds one segment for each reducer, and each is shuffled once.
  const {
    SHUFFLED_MAPS: segments = 0,
    SPILLED_RECORDS: spilled,
    MAP_OUTPUT_BYTES: bytes,
  } = counters;
  if (segments > 0 && stated.maps && segments % stated.maps === 0)
    return { maps: stated.maps, reducers: segments / stated.maps };
  if (segments > 0 && !stated.maps) {
    if (!mapRange && !reduceRange && !stated.reducers) {
      const reducers = guessReducers(segments, counters.SPLIT_RAW_BYTES);
      return { maps: segments / reducers, reducers, guessed: segments > 1 ? 'both' : undefined };
    }
    // A map whose output was lost runs again without counting as failed, so only the top is firm.
    const reducers = divisorsOf(
      segments,
      stated.reducers || reduceRange?.least,
      reduceRange?.most,
    ).find((count) => segments / count <= (mapRange?.most ?? Infinity));
    if (reducers) return { maps: segments / reducers, reducers };
  }
  const mapOnly = !reduceRange && spilled === 0 && bytes === undefined;
  const maps = stated.maps ?? mapRange?.least;
  return {
    maps,
    reducers: stated.reducers ?? (mapOnly ? 0 : reduceRange?.least),
    guessed: !stated.maps && maps && maps > 1 ? 'maps' : undefined,
  };
}

/** Settles guessed counts with the reducer count that the run's settings give, or else notes the guess. */
export function settleCounts(run: Run, reducers?: number): Run {
  const { guessed, maps = 0, counters } = run;
  if (!guessed) return run;
  const segments = counters.SHUFFLED_MAPS ?? 0;
  if (guessed === 'both' && reducers && reducers > 0 && segments % reducers === 0)
    return { ...run, maps: segments / reducers, reducers };
  const note =
    guessed === 'maps'
      ? 'The run gives no split count, so its successful map attempts stand for it.'
      : `The counters give only maps times reducers, ${segments}. It is taken as ${plural(maps, 'map')} and ${plural(run.reducers ?? 1, 'reducer')}; mapreduce.job.reduces in --ran-with settles it.`;
  return { ...run, notes: [...run.notes, note] };
}
