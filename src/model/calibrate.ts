import type { Observed } from '../job/observed.js';
import { MB } from '../text/units.js';
import { codecCost } from '../hadoop/codecs.js';
import { SECONDS } from './costs.js';
import { total } from './groups.js';
import { bisect, KEY_SKEW, keyCurve } from './keys.js';
import { coarsen, mapInputs, type MapInput } from './map-inputs.js';
import { likelyMapRace, runMaps } from './map-side.js';
import { asRun } from './prediction.js';
import { runReducers } from './reduce-side.js';
import { schedule } from './schedule.js';
import { isComputable, type Tuning } from './tuning.js';
import type { Speed, Workload } from './workload.js';

/** The run as the model sees it: its maps, its settings and what it measured. */
interface Run {
  inputs: MapInput[];
  tuning: Tuning;
  observed: Observed;
}

const MAP_GROUPS = 32;
/** The bounds of the range lie this far from the fitted curve, in what the combiner leaves. */
const CURVE_DOUBT = 0.1;
/** A cluster this much slower than the reference is believed. Any more is put down to the job's own code. */
const MACHINE = { fastest: 0.1, slowest: 4 };
/** One phase's machine may be this much slower than the other's. */
const PHASE_DISAGREEMENT = 2;
/** Of the time that tasks spent off the CPU, the share put down to the disks rather than the network or neighbours. */
const DISK_SHARE_OF_IDLE = 0.5;
const SLOWEST_DISK = 30 * MB;

/** Fits the combiner, the compression ratio and the speeds to a run. Its Spilled Records are never read. */
export function calibrate(workload: Workload): Workload {
  const { job, volume, before } = workload;
  const { observed } = job;
  // The counters of a run that did not finish cover only some of its tasks.
  if (!observed || (observed.outcome ?? 'succeeds') !== 'succeeds' || !isComputable(before))
    return workload;
  const inputs = coarsen(mapInputs(job, volume, before, before).groups, MAP_GROUPS);
  const run = { inputs, tuning: asRun(before, total(inputs), volume.inputBytes), observed };
  // Counters describe the job that ran. If the user has since scaled the profile, they scale with it.
  const growth = observed.mapOutputRecords ? volume.records / observed.mapOutputRecords : 1;
  const fitted = fitCompression(fitCombiner(workload, run, growth), run, growth);
  return observed.mapTaskMillis ? { ...fitted, speed: fitSpeed(fitted, run, growth) } : fitted;
}

/** Finds how the keys must repeat for the maps to hand the reducers as many records as they did. */
function fitCombiner(
  workload: Workload,
  { inputs, tuning, observed }: Run,
  growth: number,
): Workload {
  const { records } = workload.volume;
  const distinctKeys = workload.job.mapOutput?.distinctKeys;
  // An old-API combiner also shrinks the reducers' input, so there the maps' bytes tell instead.
  const left =
    workload.combinesInReducer && tuning.codec === undefined
      ? undefined
      : observed.reduceInputRecords;
  if (workload.combinerCurves.length === 0 || distinctKeys === undefined) return workload;
  const wanted = growth * (left ?? observed.materializedBytes ?? 0);
  if (wanted === 0) return workload;
  const outputUnder = (skew: number): number => {
    const race = { ...likelyMapRace(workload), keys: keyCurve(records, distinctKeys, skew) };
    const maps = runMaps(inputs, workload, tuning, race);
    return left === undefined ? maps.outputBytes : maps.outputRecords;
  };
  const skew = bisect(0, KEY_SKEW.steepest, 7, (tried) => outputUnder(tried) > wanted);
  const scale = wanted / outputUnder(skew);
  const curves = [1, 1 - CURVE_DOUBT, 1 + CURVE_DOUBT].map((doubt) =>
    keyCurve(records, distinctKeys, skew, scale * doubt),
  );
  return { ...workload, combinerCurves: curves };
}

function fitCompression(
  workload: Workload,
  { inputs, tuning, observed }: Run,
  growth: number,
): Workload {
  if (tuning.codec === undefined || !observed.materializedBytes) return workload;
  const raw = runMaps(inputs, workload, tuning).outputBytes;
  if (raw === 0) return workload;
  return {
    ...workload,
    compressibility: (growth * observed.materializedBytes) / raw / codecCost(tuning.codec).ratio,
  };
}

function fitSpeed(workload: Workload, { inputs, tuning, observed }: Run, growth: number): Speed {
  const mapSeconds = (growth * (observed.mapTaskMillis ?? 0)) / 1000;
  const reduceSeconds = (growth * (observed.reduceTaskMillis ?? 0)) / 1000;
  const taskStart = Math.min(SECONDS.taskStart, mapSeconds / total(inputs) / 2);
  const speed: Speed = { ...workload.speed, taskStart, calibrated: true };
  const timesWith = (change: Partial<Speed>): { map: number; reduce: number; idle: number } => {
    const tried = { ...workload, speed: { ...speed, ...change } };
    const maps = runMaps(inputs, tried, tuning);
    const { reduceTaskSeconds, idleSeconds } = schedule(
      maps,
      runReducers(maps, tried, tuning),
      tried,
      tuning,
    );
    return { map: maps.taskSeconds, reduce: reduceTaskSeconds, idle: idleSeconds };
  };

  if (workload.job.cluster?.disk === undefined && observed.cpuMillis) {
    const [now, diskless] = [timesWith({}), timesWith({ disk: Infinity })];
    const diskSeconds = now.map + now.reduce - diskless.map - diskless.reduce;
    const offCpu = mapSeconds + reduceSeconds - (growth * observed.cpuMillis) / 1000 - now.idle;
    const slowdown = Math.max(1, (DISK_SHARE_OF_IDLE * offCpu) / diskSeconds || 1);
    speed.disk = Math.max(SLOWEST_DISK, speed.disk / slowdown);
  }

  // Times are close to linear in each factor, so two points give the one that explains the run.
  const solve = (
    field: 'mapMachine' | 'reduceMachine',
    phase: 'map' | 'reduce',
    seconds: number,
  ): number => {
    const [one, two] = [timesWith({ [field]: 1 })[phase], timesWith({ [field]: 2 })[phase]];
    return two > one ? Math.max(MACHINE.fastest, 1 + (seconds - one) / (two - one)) : 1;
  };
  const mapFactor = (speed.mapMachine = solve('mapMachine', 'map', mapSeconds));
  const reduceFactor =
    reduceSeconds > 0 ? solve('reduceMachine', 'reduce', reduceSeconds) : Math.min(1, mapFactor);
  // Slowness in one phase alone is the job's own code, which no setting speeds up.
  const believed = Math.min(
    MACHINE.slowest,
    PHASE_DISAGREEMENT * Math.max(1, Math.min(mapFactor, reduceFactor)),
  );
  speed.mapMachine = Math.min(mapFactor, believed);
  speed.reduceMachine = Math.min(reduceFactor, believed);
  speed.mapCode = Math.max(0, mapSeconds - timesWith({}).map);
  speed.reduceCode = Math.max(0, reduceSeconds - timesWith({}).reduce);
  return speed;
}
