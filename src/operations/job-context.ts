import type { ConfigSource, Settings } from '../config/types.js';
import { defaultJava } from '../hadoop/jvm-heap.js';
import { DEFAULT_RELEASE, type Release } from '../hadoop/release.js';
import { candidateSettings, settingsBefore } from '../job/job-settings.js';
import type { Job } from '../job/job.js';
import { calibrate } from '../model/calibrate.js';
import { predict, type Prediction } from '../model/prediction.js';
import { readTuning } from '../model/tuning.js';
import { describeWorkload, type Workload } from '../model/workload.js';

/** A job under candidate settings: what the rules and the advisor start from. */
export interface JobContext {
  job: Job;
  settings: Settings;
  workload: Workload;
  prediction?: Prediction;
}

export function jobContext(
  job: Job,
  candidates: readonly ConfigSource[],
  hadoop?: Release,
): JobContext {
  const release = hadoop ?? job.hadoop ?? DEFAULT_RELEASE;
  const java = job.java ?? defaultJava(release);
  const settings = candidateSettings(job, release, candidates);
  const tuning = readTuning(settings, java);
  const before = readTuning(settingsBefore(job, release), java);
  // Without a run, the candidate's block size is the best guess at the one that the files were written with.
  if (!job.observed && tuning.blockSize > 0) before.blockSize = tuning.blockSize;
  const workload = calibrate(describeWorkload(job, settings, before, java));
  // A file that Hadoop refuses leaves no settings to compute with.
  const loads = settings.sources.every(({ problems }) => problems.every(({ fatal }) => !fatal));
  return { job, settings, workload, prediction: loads ? predict(workload, tuning) : undefined };
}
