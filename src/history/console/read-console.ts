import { InputError } from '../../text/input-error.js';
import { formatCount } from '../../text/units.js';
import { namedRelease } from '../release-clues.js';
import { jobIdOf, type Run } from '../run.js';
import { describeJob } from './describe.js';
import { readEnding } from './failure.js';
import { plainText } from './plain-text.js';
import { splitJobs, type LoggedJob } from './split-jobs.js';

const MOST_LISTED = 20;

function hasTaskCounters({ counters }: LoggedJob): boolean {
  return Object.keys(counters?.total ?? {}).some((name) =>
    /^(?:MAP_|SPILLED_|TOTAL_LAUNCHED_)/.test(name),
  );
}

/** Whether the log does more than mention the job. */
function isTold(job: LoggedJob): boolean {
  return (
    hasTaskCounters(job) ||
    /number of (?:splits|mappers)/i.test(job.text) ||
    readEnding(job.text, false).failure !== undefined
  );
}

function list(jobs: LoggedJob[]): string {
  const shown = jobs.slice(0, MOST_LISTED).map(({ id, counters }, index) => {
    const records = counters?.total.MAP_OUTPUT_RECORDS;
    const size =
      records === undefined ? 'no counters' : `${formatCount(records)} map output records`;
    return `${index + 1}) ${id ?? 'no id'}, ${size}`;
  });
  return (
    shown.join('; ') + (jobs.length > MOST_LISTED ? `; and ${jobs.length - MOST_LISTED} more` : '')
  );
}

/** `wanted` is a job or application id, its last part such as `0012`, or a place in the list. */
function pick(jobs: LoggedJob[], wanted: string): LoggedJob | undefined {
  const id = jobIdOf(wanted);
  const byPlace = /^[1-9]\d{0,2}$/.test(id) ? jobs[Number(id) - 1] : undefined;
  return byPlace ?? jobs.find((job) => job.id === id || job.id?.endsWith(`_${id}`));
}

/** Reads one job from a console log or a copy of JobHistory's counters page. */
export function readConsole(pasted: string, file: string, jobId?: string): Run {
  const text = plainText(pasted);
  const jobs = splitJobs(text).filter((job) => job.counters ?? isTold(job));
  const told = jobs.filter(isTold);

  if (told.length === 0) {
    if (/<configuration[\s>/]/.test(text))
      throw new InputError(
        'this is a config, not a job. Check it with "mr-tune lint", or give it to a job with -c.',
        { file },
      );
    const hint = /\bTez\b|\bspark\./i.test(text)
      ? 'It looks like a log of Tez or Spark, which are not MapReduce.'
      : 'Paste the output of the job from "number of splits" to the end of its counters, or give its .jhist file.';
    throw new InputError(
      `found no job here: no counters such as "Map output records=", no split count and no error. ${hint}`,
      { file },
    );
  }
  if (jobId === undefined && told.length > 1) {
    throw new InputError(
      `this log holds ${jobs.length} jobs. Pick one with --job-id, by its id or its number: ${list(jobs)}`,
      { file },
    );
  }
  const job = jobId === undefined ? told[0] : pick(jobs, jobId);
  if (!job)
    throw new InputError(`no job "${jobId}" in this log. It holds: ${list(jobs)}`, { file });

  const garbled = job.counters?.garbled.find(({ name }) => job.counters?.total[name] === undefined);
  if (garbled) {
    const line = text.slice(0, garbled.offset).split('\n').length;
    throw new InputError(
      `"${garbled.text}" is not a whole number. Paste the counters as Hadoop printed them.`,
      { file, line },
    );
  }

  const run = describeJob(job, text);
  if (jobId === undefined && jobs.length > 1) {
    run.notes.push(
      `Of the log's ${jobs.length} jobs, only number ${jobs.indexOf(job) + 1} has enough counters to be read.`,
    );
  }
  return { ...run, release: namedRelease(text) ?? run.release };
}
