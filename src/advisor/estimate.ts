import { largest } from '../model/groups.js';
import { coarsen, mapInputs, type MapInput } from '../model/map-inputs.js';
import { runMaps, type MapSide } from '../model/map-side.js';
import { shuffleCapacity, shufflePeak } from '../model/memory.js';
import { runReducers } from '../model/reduce-side.js';
import { schedule } from '../model/schedule.js';
import type { Resources, Tuning } from '../model/tuning.js';
import type { Workload } from '../model/workload.js';

/** Advice must hold when each map emits this much more, as uneven splits and a growing input do. */
export const MARGIN = 1.2;

/** The model's likeliest run, without the trials of a full prediction: the mean of the job as it is and with the margin. */
export interface Estimate {
  seconds: number;
  gigabyteHours: number;
  spilledRecords: number;
  /** Of the job as it is. */
  exact: { seconds: number; gigabyteHours: number; spilledRecords: number };
  /** The shuffle's peak over what the heap safely holds, with or without the margin. */
  load: number;
  /** With the margin: the largest reducer's input, and its largest map output. */
  reducerBytes: number;
  largestOutput: number;
}

const MAP_GROUPS = 8;

function resourceKey({ heap, grantedMb }: Resources): string {
  return `${heap.max},${grantedMb}`;
}

function cached<Value>(cache: Map<string, Value>, key: string, compute: () => Value): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = compute()));
  return value;
}

/** Estimates candidates for one job, and remembers each part that another candidate may share. */
export class Estimator {
  private readonly inputs = new Map<string, MapInput[][]>();
  private readonly maps = new Map<string, MapSide[]>();
  private readonly estimates = new Map<string, Estimate>();

  constructor(readonly workload: Workload) {}

  /** The maps as they are and with the margin, largest first. */
  inputsFor(tuning: Tuning): MapInput[][] {
    return cached(this.inputs, `${tuning.splitMin},${tuning.splitMax},${tuning.mapsHint}`, () => {
      const { job, volume, before } = this.workload;
      const exact = coarsen(mapInputs(job, volume, before, tuning).groups, MAP_GROUPS);
      return [
        exact,
        exact.map((input) => ({
          ...input,
          records: input.records * MARGIN,
          bytes: input.bytes * MARGIN,
        })),
      ];
    });
  }

  estimate(t: Tuning): Estimate {
    const mapKey = `${t.splitMin},${t.splitMax},${t.mapsHint},${t.sortMb},${Math.fround(t.spillPercent)},${t.factor},${t.codec},${t.map.grantedMb},${t.am.grantedMb}`;
    const key = `${mapKey},${t.reducers},${t.totalBytes},${t.shuffleBufferPercent},${t.singleLimitPercent},${t.mergePercent},${t.retainPercent},${t.slowstart},${resourceKey(t.reduce)}`;
    return cached(this.estimates, key, () => {
      const sides = cached(this.maps, mapKey, () =>
        this.inputsFor(t).map((inputs) => runMaps(inputs, this.workload, t)),
      );
      const [exact, padded] = sides.map((maps) => this.run(maps, t)) as [Run, Run];
      return {
        seconds: (exact.seconds + padded.seconds) / 2,
        gigabyteHours: (exact.gigabyteHours + padded.gigabyteHours) / 2,
        spilledRecords: (exact.spilledRecords + padded.spilledRecords) / 2,
        exact,
        load: Math.max(exact.load, padded.load),
        reducerBytes: padded.reducerBytes,
        largestOutput: padded.largestOutput,
      };
    });
  }

  private run(maps: MapSide, tuning: Tuning): Run {
    const reducers = runReducers(maps, this.workload, tuning);
    const { seconds, gigabyteHours } = schedule(maps, reducers, this.workload, tuning);
    const { heap } = tuning.reduce;
    return {
      seconds,
      gigabyteHours,
      spilledRecords: maps.spilledRecords + reducers.spilledRecords,
      load: shufflePeak(reducers, heap, MARGIN) / shuffleCapacity(heap),
      reducerBytes: largest(reducers.groups, (task) => task.inputBytes),
      largestOutput: largest(reducers.groups, (task) => task.largestOutput),
    };
  }
}

type Run = Omit<Estimate, 'exact'>;
