import { resolve } from 'node:path';
import type { Release } from '../hadoop/release.js';
import { jobContext } from '../operations/job-context.js';
import type { LintOptions } from '../operations/lint.js';
import type { Io } from './io.js';
import { loadJob } from './load-job.js';

/** Loads a job once, to be set on each cluster as `analyze -c` would. */
export async function loadLintJob(
  path: string,
  io: Io,
  hadoop?: Release,
): Promise<LintOptions['withJob']> {
  const job = await loadJob(path, io, { hadoop });
  return (sources, release) => {
    // The profile may name one of the very files that are being checked.
    const files = sources.map(({ file }) => resolve(file));
    const config = job.config.filter(({ file }) => !files.includes(resolve(file)));
    return jobContext({ ...job, config }, sources, release);
  };
}
