import type { ConfigSource } from '../config/types.js';
import type { TaskKind } from '../hadoop/keys.js';
import type { Release } from '../hadoop/release.js';
import type { Location } from '../text/input-error.js';
import type { Observed } from './observed.js';

export const INPUT_FORMATS = ['file', 'old-api', 'combine', 'fixed'] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

/** `count` files or splits of `size` bytes each. */
export interface SizeGroup {
  size: number;
  count: number;
}

export interface JobInput {
  /** Total bytes. Absent only for a run that does not tell. */
  size?: number;
  /** The split count under the settings that the profile describes. */
  splits?: number;
  files?: SizeGroup[];
  blockSize?: number;
  splittable?: boolean;
  format?: InputFormat;
}

/** A checked job profile, with sizes in bytes. What the user left out is absent. */
export interface Job {
  name?: string;
  hadoop?: Release;
  /** The release as the user wrote it. */
  hadoopText?: string;
  java?: number;
  input: JobInput;
  mapOutput?: { records?: number; bytes?: number; distinctKeys?: number };
  combiner?: boolean;
  reducers?: number;
  heap?: Partial<Record<TaskKind, number>>;
  reserve?: Partial<Record<TaskKind | 'offHeap', number>>;
  cluster?: { nodes?: number; memory?: number; vcores?: number; disk?: number };
  /** The profile's own candidate settings. */
  config: ConfigSource[];
  observed?: Observed;
  /** Where a field such as `['heap', 'map']` is written. */
  locate(path: readonly string[]): Location;
}
