import type { Rule } from '../rule.js';
import { containerNearlyFull } from './container-nearly-full.js';
import { containerOversized } from './container-oversized.js';
import { gcOverhead } from './gc-overhead.js';
import { idleReducers } from './idle-reducers.js';
import { longTasks } from './long-tasks.js';
import { mapSkew } from './map-skew.js';
import { reducerSkew } from './reducer-skew.js';
import { retriedAttempts } from './retried-attempts.js';
import { runContainerKilled } from './run-container-killed.js';
import { runFailed } from './run-failed.js';
import { runFetchFailed } from './run-fetch-failed.js';
import { runNeverStarted } from './run-never-started.js';
import { runOutOfHeap } from './run-out-of-heap.js';
import { runTimedOut } from './run-timed-out.js';
import { shortTasks } from './short-tasks.js';
import { slowMaps } from './slow-maps.js';
import { uselessCombiner } from './useless-combiner.js';

export const RUN_RULES: readonly Rule[] = [
  runOutOfHeap,
  runContainerKilled,
  runFetchFailed,
  runTimedOut,
  runFailed,
  runNeverStarted,
  retriedAttempts,
  containerNearlyFull,
  containerOversized,
  gcOverhead,
  mapSkew,
  reducerSkew,
  shortTasks,
  longTasks,
  slowMaps,
  idleReducers,
  uselessCombiner,
];
