import type { ConfigSource } from '../config/types.js';
import type { TaskKind } from '../hadoop/keys.js';
import type { Tool } from '../hadoop/tools.js';
import type { InputFormat } from '../job/job.js';
import type { Observed, TaskGroup } from '../job/observed.js';
import type { Counters } from './counters.js';

/** Why a job or an attempt failed. */
export interface Failure {
  /** As Hadoop gave it, stack trace and all. */
  text: string;
  container?: Observed['errorIn'];
}

export type RunTimes = Pick<
  Observed,
  | 'wallSeconds'
  | 'mapPhaseSeconds'
  | 'reduceTailSeconds'
  | 'reduceWaitMillis'
  | 'shuffleMillis'
  | 'reducePhaseMillis'
>;

/** The release that a run gives away. */
export interface ReleaseClue {
  version: string;
  /** What it was guessed from; absent if the run names it. */
  guessedFrom?: string;
}

/** One job's run as a reader found it, whatever the form. */
export interface Run {
  id?: string;
  name?: string;
  user?: string;
  /** Epoch milliseconds. */
  finishTime?: number;
  outcome: NonNullable<Observed['outcome']>;
  failure?: Failure;
  inputFiles?: number;
  maps?: number;
  reducers?: number;
  /** Which of those two counts the record leaves open. */
  guessed?: 'maps' | 'both';
  /** The maps that the counters cover, if the run ended early. */
  finishedMaps?: number;
  /** The last progress of the maps, from 0 to 1, if the log is cut off. */
  mapProgress?: number;
  counters: Counters;
  /** The maps' and the reducers' share of the counters. */
  countersOf?: Record<TaskKind, Counters>;
  tasks?: Record<TaskKind, TaskGroup[]>;
  times: RunTimes;
  /** The job's whole conf. */
  conf?: ConfigSource;
  /** Settings that the record itself shows, by current name. */
  shown: Record<string, string>;
  release?: ReleaseClue;
  hadoop1?: boolean;
  tool?: Tool;
  format?: InputFormat;
  notes: string[];
}

const OUTCOMES = new Map<string, Run['outcome']>([
  ['SUCCEEDED', 'succeeds'],
  ['SUCCESS', 'succeeds'],
  ['FAILED', 'fails'],
  ['ERROR', 'fails'],
  ['KILLED', 'killed'],
]);

export function outcomeOf(state = ''): Run['outcome'] {
  return OUTCOMES.get(state.toUpperCase()) ?? 'unknown';
}

/** YARN's id of an application names the same run. */
export function jobIdOf(typed: string): string {
  return typed.trim().replace(/^application_/, 'job_');
}
