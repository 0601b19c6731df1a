import { remove } from './java.js';
import { QUICK_JIT, runLocal } from './local.js';
import { doubtfulConfig, randomConfig } from './random-config.js';
import { randomJob } from './random-job.js';
import { Random } from './random.js';
import type { Profile, Result, Run } from './run.js';
import { javaOpts, profileOf, stage, type StagedJob } from './sample-job.js';

const CONFIGS_A_JOB = 5;
const DOUBTFUL_SHARE = 0.6;

export interface Batch {
  hadoop: string;
  seed: number;
  jobs: number;
}

/** Runs random jobs under random settings on the local runner. */
export function* record({ hadoop, seed, jobs }: Batch): Generator<Run> {
  const random = new Random(seed);
  for (let index = 0; index < jobs; index++) {
    const job = stage(randomJob(random, seed * 1000 + index));
    const configs = Array.from({ length: CONFIGS_A_JOB }, () => randomConfig(random, job, hadoop));
    if (random.chance(DOUBTFUL_SHARE)) configs.push(doubtfulConfig(random));
    const runs = configs.map((config) => ({ config, ...runLocal(job, hadoop, config, QUICK_JIT) }));
    const profile = localProfile(job, hadoop, runs);
    remove(job.folder);
    for (const [number, run] of runs.entries()) {
      const id = `${job.name}.${number}`;
      console.error(`${hadoop} ${id}: ${run.observed.error ?? run.observed.outcome}`);
      yield { id, job: profile, ...run };
    }
  }
}

/** A profile needs counters, so a job whose runs all failed is run once more with room to spare. */
export function localProfile(job: StagedJob, hadoop: string, results: Result[]): Profile {
  const roomy = { ...javaOpts('-Xmx2g'), 'mapreduce.task.io.sort.mb': 16 };
  const result = results.find((each) => each.console) ?? runLocal(job, hadoop, roomy, QUICK_JIT);
  if (!result.console) throw new Error(`${job.name} does not run: ${result.observed.error}`);
  return profileOf(job, hadoop, result.console);
}
