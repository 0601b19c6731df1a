import type { AdviceOptions } from './advisor/knobs.js';
import { loadJobAt } from './cli/load-job.js';
import type { ConfigSource } from './config/types.js';
import { sourceFromValues } from './config/values.js';
import { parseRelease, type Release } from './hadoop/release.js';
import { loadRunProfile } from './history/index.js';
import { listRuns } from './history/job-list.js';
import type { Job } from './job/job.js';
import type { JobProfile } from './job/profile-schema.js';
import { profileFromData } from './job/read-profile.js';
import { analyzeJob, judge, type Analysis } from './operations/analyze.js';
import { compareConfigs } from './operations/compare.js';
import { explain as explainTopic, type Explanation } from './operations/explain.js';
import { jobContext } from './operations/job-context.js';
import { lint as lintSources } from './operations/lint.js';
import type { ScanResult } from './operations/scan-result.js';
import { scanRuns } from './operations/scan.js';
import { sweep as sweepSetting } from './operations/sweep.js';
import { analysisJson, type AnalysisJson } from './report/analysis/json.js';
import { comparisonJson, type ComparisonJson } from './report/compare/json.js';
import { maskFinding } from './report/finding-json.js';
import type { Finding } from './rules/rule.js';
import { isUrl } from './text/url.js';

export { loadConfig, readConfigText } from './config/load.js';
export { InputError } from './text/input-error.js';
export type { PredictionJson } from './report/prediction-json.js';
export type { Outcome, Severity } from './rules/rule.js';
export type {
  AnalysisJson,
  ComparisonJson,
  ConfigSource,
  Explanation,
  Finding,
  Job,
  JobProfile,
  ScanResult,
};

/** Properties by name, or what `loadConfig` or `readConfigText` returns. */
export type Config = Readonly<Record<string, string | number | boolean>> | readonly ConfigSource[];

export interface ConfigRequest {
  /** The candidate settings. */
  config?: Config;
  /** The release, such as `2.6.0`. It beats the profile's. */
  hadoop?: string;
}

export interface JobRequest extends ConfigRequest, AdviceOptions {
  /** A profile as plain data, or what `loadJob` returns. */
  job: JobProfile | Job;
}

function sourcesOf(config: Config = []): readonly ConfigSource[] {
  return Array.isArray(config)
    ? config
    : [sourceFromValues(config as Record<string, string>, 'config')];
}

function releaseOf(hadoop: string | undefined): Release | undefined {
  return hadoop === undefined ? undefined : parseRelease(String(hadoop));
}

function jobOf(job: JobProfile | Job): Job {
  return job instanceof Object && 'locate' in job ? job : profileFromData(job, 'job');
}

function analysisOf({ job, config, hadoop, ...advice }: JobRequest): Analysis {
  return analyzeJob(jobOf(job), sourcesOf(config), { ...advice, hadoop: releaseOf(hadoop) });
}

/** Reads a job profile, a console log, a `.jhist` or a job's JobHistory URL. */
export function loadJob(
  path: string,
  options: { ranWith?: string[]; jobId?: string; hadoop?: string } = {},
): Promise<Job> {
  return loadJobAt(path, { ...options, hadoop: releaseOf(options.hadoop) });
}

/** The job profile of a real run: a console log, a `.jhist` or a job's JobHistory URL. */
export async function profile(
  run: string,
  options: { ranWith?: Config; jobId?: string; hadoop?: string } = {},
): Promise<JobProfile> {
  const ranWith = options.ranWith && [...sourcesOf(options.ranWith)];
  return loadRunProfile(isUrl(run) ? { url: run } : { path: run }, {
    jobId: options.jobId,
    ranWith,
    hadoop: releaseOf(options.hadoop),
  });
}

/** The jobs of a history folder or server, ranked by what tuning would save. `since` is in epoch milliseconds. */
export async function scan(
  history: string,
  options: Pick<AdviceOptions, 'goal'> & { since?: number; top?: number; hadoop?: string } = {},
): Promise<ScanResult> {
  const { since, top, goal = 'cost' } = options;
  const listed = await listRuns(history, { since, hadoop: releaseOf(options.hadoop) });
  return scanRuns(listed, { since, top, goal });
}

/** What `mr-tune analyze --json` prints. Bad input throws an `InputError`. */
export function analyze(request: JobRequest): AnalysisJson {
  return analysisJson(analysisOf(request));
}

/** Just the settings that should change. They are for pasting, so secrets in them stay whole. */
export function recommend(request: JobRequest): Record<string, string> {
  return Object.fromEntries(analysisOf(request).changes.map(({ name, to }) => [name, to]));
}

/** The job under each labelled config, on top of `config`. */
export function compare({
  job,
  config,
  hadoop,
  configs = {},
  ...advice
}: JobRequest & { configs?: Record<string, Config> }): ComparisonJson {
  const alternatives = Object.entries(configs).map(([label, own]) => ({
    label,
    sources: sourcesOf(own),
  }));
  return comparisonJson(
    compareConfigs(jobOf(job), sourcesOf(config), alternatives, {
      ...advice,
      hadoop: releaseOf(hadoop),
    }),
  );
}

/** The job at each value of one property. */
export function sweep(
  request: JobRequest & { property: string; values?: readonly (string | number)[] },
): ComparisonJson {
  const current = judge(
    jobContext(jobOf(request.job), sourcesOf(request.config), releaseOf(request.hadoop)),
  );
  return comparisonJson(sweepSetting(current, request.property, request.values));
}

/** The findings on one cluster's settings. Without `hadoop`, an error holds on every release. */
export function lint({ config, hadoop }: ConfigRequest): Finding[] {
  return lintSources(sourcesOf(config), { release: releaseOf(hadoop) }).map(maskFinding);
}

/** A rule, or a property by its current or an old name. */
export function explain(topic: string, { config, hadoop }: ConfigRequest = {}): Explanation {
  return explainTopic(topic, { sources: sourcesOf(config), release: releaseOf(hadoop) });
}
