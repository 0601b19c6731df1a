import { KEY } from '../../hadoop/keys.js';
import type { Tool } from '../../hadoop/tools.js';
import { releaseFromWording } from '../release-clues.js';
import type { Run } from '../run.js';
import { countTasks } from '../task-counts.js';
import { readEnding } from './failure.js';
import type { LoggedJob } from './split-jobs.js';
import { readTimeline } from './timeline.js';

const TOOL_SIGNS: [Tool, RegExp][] = [
  [
    'hive',
    /Starting Job = job_|Hadoop job information for Stage|\bRECORDS_OUT_INTERMEDIATE\b|\bDESERIALIZE_ERRORS\b/,
  ],
  ['pig', /org\.apache\.pig\.|\bMapReduceLauncher\b/],
  ['sqoop', /\bsqoop\.Sqoop\b|\b(?:Import|Export)JobBase\b/],
  ['distcp', /\btools\.DistCp\b|DistCp Counters|CopyMapper\$Counter/],
  ['streaming', /packageJobJar:|streaming\.StreamJob|hadoop-streaming|\bPipeMapRed\b/],
];
const HADOOP_1 =
  /mapred\.JobClient(?![.$])|\bjob_\d{12}_\d|FileSystemCounters|waiting after reserving slots/;

function lastNumber(text: string, pattern: RegExp): number | undefined {
  const digits = [...text.matchAll(pattern)].at(-1)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** A pasted command line's `-D` options, and what tasks and the client say of their settings. */
function shownSettings(text: string, id = ''): Run['shown'] {
  const shown: Run['shown'] = {};
  const options =
    /(?<=\s)-D ?(["']?)((?:mapred|mapreduce|io|dfs|yarn\.app)\.[\w.-]{1,100})=(?:"([^"\n]*)"|'([^'\n]*)'|(\S+))/g;
  for (const [, quote, name = '', double, single, bare] of text.matchAll(options)) {
    // A quote around the whole option may hide blanks, and so the end of the value.
    if (!quote || bare?.endsWith(quote))
      shown[name] = double ?? single ?? bare?.slice(0, quote ? -1 : undefined) ?? '';
  }
  const sortMb = lastNumber(
    text,
    /MapTask[: -]{1,4}(?:mapreduce\.task\.)?io\.sort\.mb ?[:=] (\d{1,5})/g,
  );
  if (sortMb !== undefined) shown[KEY.sortMb] = String(sortMb);
  if (id.startsWith('job_local')) shown[KEY.framework] = 'local';
  if (/uber mode ?: ?true/i.test(text)) shown[KEY.uber] = 'true';
  return shown;
}

/** Hive prints no counters, only one line a stage after the query's last job. */
function hiveCounters(text: string, later: string): Run['counters'] {
  const stage = /information for (Stage-\d{1,4}):/.exec(text)?.[1];
  if (!stage) return {};
  const totals = new RegExp(`${stage}: Map: .{0,80}HDFS Read: (\\d{1,15}) HDFS Write: (\\d{1,15})`);
  const [, read, written] = totals.exec(later) ?? [];
  return read ? { HDFS_BYTES_READ: Number(read), HDFS_BYTES_WRITTEN: Number(written) } : {};
}

/** The fewest reducers that a job which ended early can have had. */
function reducersSeen(text: string, counters: Run['counters']): number | undefined {
  const { TOTAL_LAUNCHED_REDUCES: launched = 0, NUM_FAILED_REDUCES: failed = 0 } = counters;
  let seen = Math.max(launched - failed, launched ? 1 : (counters.NUM_KILLED_REDUCES ?? 0));
  for (const [, number] of text.matchAll(/\d_r_(\d{6})/g))
    seen = Math.max(seen, Number(number) + 1);
  return seen || undefined;
}

/** Reads what one job's part of a console says. */
export function describeJob({ id, start, text, counters: block }: LoggedJob, log: string): Run {
  const counters = block?.total ?? hiveCounters(text, log.slice(start));
  const ending = readEnding(text, block !== undefined);
  const tool = TOOL_SIGNS.find(([, sign]) => sign.test(text))?.[0];
  const notes: string[] = [];
  const failedAttempts = (letter: string): number =>
    text.match(new RegExp(`_${letter}_\\d+_\\d+, Status ?: ?FAILED`, 'g'))?.length ?? 0;
  const localTasks = (letter: string): number | undefined =>
    new Set(text.match(new RegExp(`(?<=attempt_local\\d{0,12}_\\d{1,6}_${letter}_)\\d+`, 'g')))
      .size || undefined;
  if (failedAttempts('m')) counters.NUM_FAILED_MAPS ??= failedAttempts('m');
  if (failedAttempts('r')) counters.NUM_FAILED_REDUCES ??= failedAttempts('r');

  const { maps, reducers, guessed } = countTasks(counters, ending.outcome, {
    maps: lastNumber(text, /number of (?:splits|maps|mappers) ?: ?(\d{1,9})/gi) ?? localTasks('m'),
    reducers:
      lastNumber(text, /number of (?:reduces|reducers) ?: ?(\d{1,9})/gi) ??
      (ending.outcome === 'succeeds' ? localTasks('r') : reducersSeen(text, counters)),
  });
  const { times, mapProgress } = readTimeline(text, reducers, counters.MILLIS_REDUCES);
  if (ending.outcome === 'unknown') notes.push('The log is cut off before the job ended.');

  const {
    TOTAL_LAUNCHED_MAPS: launched = 0,
    NUM_FAILED_MAPS: failed = 0,
    NUM_KILLED_MAPS: killed = 0,
  } = counters;
  // Progress jumps to 100% when a job fails, so the attempts are the better witness.
  const finished =
    launched > failed + killed
      ? launched - failed - killed
      : Math.round((mapProgress ?? 1) * (maps ?? 0));
  return {
    id,
    ...ending,
    inputFiles: lastNumber(text, /Total input (?:paths|files) to process ?: ?(\d{1,9})/gi),
    maps,
    reducers,
    guessed,
    finishedMaps:
      ending.outcome === 'succeeds' ||
      counters.SHUFFLED_MAPS ||
      ending.failure?.container === 'reduce'
        ? undefined
        : Math.min(finished, maps ?? 0),
    mapProgress: ending.outcome === 'unknown' ? (mapProgress ?? 0) : undefined,
    counters,
    countersOf: block?.columns,
    // A failed job's progress jumps to 100%.
    times: ending.outcome === 'succeeds' ? times : { wallSeconds: times.wallSeconds },
    shown: shownSettings(text, id),
    release: releaseFromWording(text),
    hadoop1: HADOOP_1.test(text),
    tool,
    format: /mapred\.FileInputFormat/.test(text) && tool !== 'hive' ? 'old-api' : undefined,
    notes,
  };
}
