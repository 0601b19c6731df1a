import { DEFAULT_CODEC } from '../../hadoop/codecs.js';
import { CONTAINER_KEY, KEY, type ContainerKind } from '../../hadoop/keys.js';
import { refusedSettings } from '../../hadoop/refused-settings.js';
import { requestChange } from '../cluster/containers.js';
import { passMapredHome } from '../cluster/mapreduce-classpath.js';
import type { Diagnosis, Rule } from '../rule.js';
import { causeOf, WHO } from './support/failure.js';
import { changes, containerPair, onRun, type PastRun } from './support/past-run.js';

const OPTS = [
  CONTAINER_KEY.map.opts,
  CONTAINER_KEY.reduce.opts,
  CONTAINER_KEY.am.opts,
  KEY.childOpts,
];
const ENVIRONMENTS = Object.values(CONTAINER_KEY).map(({ env: [usual] }) => usual);
const MAPRED_HOME = [...ENVIRONMENTS, KEY.classpath, 'yarn.application.classpath'];

const NO_JARS = /Could not find or load main class org\.apache\.hadoop\.mapred/;

/** Errors that go back to a setting, with the properties at fault and any value that is sure to do. */
const SETTING_ERRORS: [text: RegExp, properties: string[], change?: Record<string, string>][] = [
  [
    /maxSingleShuffleLimit should be less/,
    [KEY.singleLimitPercent, KEY.mergePercent, KEY.shuffleBufferPercent],
    {
      [KEY.singleLimitPercent]: '0.25',
      [KEY.mergePercent]: '0.66',
      [KEY.shuffleBufferPercent]: '0.7',
    },
  ],
  [/mapreduce\.reduce\.input\.buffer\.percent/, [KEY.retainPercent], { [KEY.retainPercent]: '0' }],
  [
    /Unable to initialize any output collector|Initialization of all the collectors failed/,
    [KEY.sortMb, KEY.spillPercent],
  ],
  [
    /Compression codec .* was not found|Codec not found|native \w+ library not available/,
    [KEY.codec, KEY.compress],
    { [KEY.codec]: DEFAULT_CODEC },
  ],
  [/Split metadata size exceeded/, [KEY.splitMetaLimit], { [KEY.splitMetaLimit]: '-1' }],
  [/number of map tasks \d+ exceeded limit/, [KEY.maxMaps, KEY.splitMin]],
  [/Too many spill files/, [KEY.spillFileLimit, KEY.sortMb]],
  [/Too many counters/, [KEY.countersLimit]],
  [
    /auxService:mapreduce_shuffle does not exist/,
    [KEY.auxServices],
    { [KEY.auxServices]: 'mapreduce_shuffle' },
  ],
  [NO_JARS, MAPRED_HOME],
  [
    /Invalid maximum heap size|Too small (?:initial|maximum) heap|Initial heap size set to a larger|Unrecognized VM option/,
    OPTS,
  ],
  [
    /capability.{0,20} more than the supported|Invalid resource request/,
    [
      CONTAINER_KEY.map.vcores,
      CONTAINER_KEY.reduce.vcores,
      CONTAINER_KEY.map.memory,
      CONTAINER_KEY.reduce.memory,
      KEY.maxAllocation,
    ],
  ],
];

export const runFailed: Rule = {
  name: 'run-failed',
  docs: {
    summary:
      'The run failed or was killed for a reason other than memory, a time-out or the shuffle.',
    why: "Unless something has changed, the job will fail the same way. Some errors go back to a setting; most come from the job's own code or data.",
    example:
      '# A run that failed with: Split metadata size exceeded 10000000\nmapreduce.job.split.metainfo.maxsize=10000000',
    fix: "Change the setting that the finding names, or else mend the job's code or input.",
    silence:
      'When the cause has been mended: profile a newer run, or take outcome and error out of observed.',
  },
  check: onRun(judge),
};

/** The run's settings whose value Java could not parse. */
function unparsed({ observed }: PastRun): string[] {
  const value = /NumberFormatException: For input string: "([^"]*)"/.exec(
    observed.error ?? '',
  )?.[1];
  return Object.entries(observed.settings ?? {}).flatMap(([name, text]) =>
    text.trim() === value ? [name] : [],
  );
}

function judgeRequest(run: PastRun, kind: ContainerKind): Diagnosis | undefined {
  const { now } = containerPair(run, kind);
  const maximum = run.settings.number(KEY.maxAllocation) ?? Infinity;
  if (!now.requestedMb || now.requestedMb <= maximum) return undefined;
  return {
    severity: 'error',
    message: `The run was refused: ${WHO[kind]} asks for ${now.requestedMb} MB, and the scheduler allows at most ${maximum} MB.`,
    properties: [now.memoryKey, KEY.maxAllocation],
    change: requestChange(now, run.settings, maximum),
    hadoopError: run.observed.error,
  };
}

function judge(run: PastRun): Diagnosis | undefined {
  const { outcome, error = '', errorIn } = run.observed;
  if (KEY.maxAllocation in refusedSettings(error)) return judgeRequest(run, errorIn ?? 'am');
  // Any other refused value is among the run's settings, where the rule for that setting finds it.
  if ((outcome !== 'fails' && outcome !== 'killed') || causeOf(run)) return undefined;
  const [, properties = unparsed(run), change] =
    SETTING_ERRORS.find(([text]) => text.test(error)) ?? [];
  if (changes(run, ...properties)) return undefined;
  const hadoopError = error || undefined;
  if (NO_JARS.test(error)) {
    const message =
      "The run's containers could not find MapReduce's jars. Add HADOOP_MAPRED_HOME to what their environments hold.";
    return {
      severity: 'error',
      message,
      properties,
      change: passMapredHome(run.settings, ENVIRONMENTS),
      hadoopError,
    };
  }
  if (properties.length > 0) {
    const message = `The run failed on a setting, which is unchanged. Look at ${properties.join(', ')}.`;
    return { severity: 'error', message, properties, change, hadoopError };
  }
  if (outcome === 'killed') {
    return {
      severity: 'info',
      message: 'The run was killed before it ended, so it tells of only a part of the job.',
      properties,
      hadoopError,
    };
  }
  const where = errorIn ? ` in ${WHO[errorIn]}` : '';
  const why =
    error && !/^Task failed/.test(error)
      ? ` with "${error.slice(0, 160)}". No setting that mr-tune knows causes that: look at the job's code and input.`
      : ", and this record does not say why. Give the job's .jhist file or its JobHistory URL.";
  return { severity: 'error', message: `The run failed${where}${why}`, properties, hadoopError };
}
