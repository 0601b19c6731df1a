import { InvalidArgumentError, Option, type Command } from 'commander';
import { ALLOWANCES, GOALS, type AdviceOptions } from '../advisor/knobs.js';
import { decodeText } from '../config/files.js';
import { loadConfig, oneCluster, readConfigText } from '../config/load.js';
import type { ConfigSource } from '../config/types.js';
import { sourceFromDefines } from '../config/values.js';
import { parseRelease } from '../hadoop/release.js';
import type { Job } from '../job/job.js';
import type { AnalyzeOptions } from '../operations/analyze.js';
import { InputError } from '../text/input-error.js';
import { MB } from '../text/units.js';
import type { Io } from './io.js';
import { loadJob, withoutRepeats } from './load-job.js';
import {
  addConfigOptions,
  addFailOnOption,
  repeatable,
  type ConfigOptions,
  type FailOn,
} from './options.js';
import { readStandardInput } from './standard-input.js';

/** The options of every command that takes a job. */
export interface JobOptions extends ConfigOptions, AdviceOptions {
  ranWith?: string[];
  jobId?: string;
  failOn: FailOn;
}

export interface JobInput {
  job: Job;
  /** Each `-c`, then the `-D` options. */
  candidates: ConfigSource[];
  options: AnalyzeOptions;
}

const MAX_PIPED_CONFIG = 16 * MB;

function allowance(value: string): readonly string[] {
  if ((ALLOWANCES as readonly string[]).includes(value)) return [value];
  throw new InvalidArgumentError(`Allowed choices are ${ALLOWANCES.join(', ')}.`);
}

export function addJobOptions(command: Command): Command {
  command.argument(
    '<job>',
    'a job profile, a console log, a .jhist, a JobHistory job URL, or - for standard input',
  );
  addConfigOptions(command)
    .addOption(repeatable('--ran-with <path>', 'the settings that a run had: a file or a folder'))
    .option('--job-id <id>', 'the job to read from a log that holds several')
    .addOption(
      new Option('--goal <goal>', "what advice lowers: the job's time, or its cost in GB-hours")
        .choices(GOALS)
        .default('time'),
    )
    .option(
      '--allow <what>',
      'let advice change "reducers", which alters the output files',
      allowance,
    )
    .addOption(repeatable('--keep <property>', 'a property that advice must not change'));
  return addFailOnOption(command);
}

export async function loadCandidate(path: string, io: Io): Promise<ConfigSource[]> {
  if (path !== '-') return loadConfig(path);
  const name = 'standard input';
  const sources = oneCluster(
    readConfigText(decodeText(await readStandardInput(io, MAX_PIPED_CONFIG)), name),
  );
  const why = sources[0]?.whyEmpty;
  // `recommend` prints an empty config when there is nothing to change.
  if (why && !/^\s*(?:\{\}|\[\]|<[^]*configuration[^]*>)?\s*$/.test(sources[0]?.text ?? ''))
    throw new InputError(`no settings here: ${why}`, { file: name });
  return sources;
}

export async function readJobInput(path: string, given: JobOptions, io: Io): Promise<JobInput> {
  const { config = [], D = [], goal, allow, keep, ranWith, jobId } = given;
  if ([path, ...config].filter((name) => name === '-').length > 1)
    throw new InputError('standard input (-) can be read only once');
  const hadoop = given.hadoop === undefined ? undefined : parseRelease(given.hadoop);
  const job = await loadJob(path, io, { ranWith, jobId, hadoop });
  const candidates: ConfigSource[] = [];
  for (const file of config) candidates.push(...(await loadCandidate(file, io)));
  if (D.length > 0) candidates.push(sourceFromDefines(D));
  return {
    job: withoutRepeats(job, candidates),
    candidates,
    options: { hadoop, goal, allow, keep },
  };
}
