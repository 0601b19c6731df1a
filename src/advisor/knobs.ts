import { KEY } from '../hadoop/keys.js';
import type { Resources, Tuning } from '../model/tuning.js';

export const GOALS = ['time', 'cost'] as const;
export type Goal = (typeof GOALS)[number];

export const ALLOWANCES = ['reducers'] as const;

export interface AdviceOptions {
  /** The job's length, or its containers' gigabyte-hours. */
  goal?: Goal;
  /** What may change although it alters the job's output files. */
  allow?: readonly (typeof ALLOWANCES)[number][];
  /** Properties that must stay as they are. */
  keep?: readonly string[];
}

/** A container and heap that the search may try, with the settings that give them. */
export interface ResourceOption extends Resources {
  changes?: Record<string, string>;
}

export interface Candidate extends Tuning {
  map: ResourceOption;
  reduce: ResourceOption;
}

/** The numbers that the search moves, and the property behind each. */
export const KNOBS = {
  splitMin: KEY.splitMin,
  splitMax: KEY.splitMax,
  mapsHint: KEY.maps,
  sortMb: KEY.sortMb,
  spillPercent: KEY.spillPercent,
  factor: KEY.sortFactor,
  reducers: KEY.reducers,
  totalBytes: KEY.totalBytes,
  shuffleBufferPercent: KEY.shuffleBufferPercent,
  singleLimitPercent: KEY.singleLimitPercent,
  mergePercent: KEY.mergePercent,
  retainPercent: KEY.retainPercent,
  slowstart: KEY.slowstart,
} as const;

export type Knob = keyof typeof KNOBS;

export const KNOB_NAMES = Object.keys(KNOBS) as Knob[];

/** Shares are floats to Hadoop, so 0.8 as typed equals 0.8 as read. */
function same(a: number | undefined, b: number | undefined): boolean {
  return (
    a === b || (a !== undefined && b !== undefined && a <= 1 && Math.fround(a) === Math.fround(b))
  );
}

function changedKnobs(from: Candidate, to: Candidate): Knob[] {
  return KNOB_NAMES.filter((knob) => !same(from[knob], to[knob]));
}

function codecChanges(from: Candidate, { codec }: Candidate): Record<string, string> | undefined {
  if (codec === undefined || codec === from.codec) return undefined;
  return { [KEY.compress]: 'true', [KEY.codec]: codec };
}

/** The settings that turn `from` into `to`. */
export function changesBetween(from: Candidate, to: Candidate): Record<string, string> {
  const knobs = changedKnobs(from, to).map((knob) => [KNOBS[knob], String(to[knob])] as const);
  return {
    ...to.map.changes,
    ...to.reduce.changes,
    ...Object.fromEntries(knobs),
    ...codecChanges(from, to),
  };
}

/** The names of those settings, without the cost of spelling out their values. */
export function namesChanged(from: Candidate, to: Candidate): string[] {
  const names: string[] = changedKnobs(from, to).map((knob) => KNOBS[knob]);
  for (const changes of [to.map.changes, to.reduce.changes, codecChanges(from, to)])
    for (const name in changes) names.push(name);
  return names;
}
