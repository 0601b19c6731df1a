import type { ConfigSource } from '../config/types.js';
import { RELEASE_LINES } from '../hadoop/release.js';
import type { Counters } from './counters.js';
import type { ReleaseClue } from './run.js';

const MODULE = '(?:common|streaming|distcp|client|hdfs|mapreduce-(?:examples|client-[a-z]{2,12}))';
const NAMED = new RegExp(
  `\\bhadoop(?:-${MODULE}-|[-/])([23]\\.\\d{1,2}\\.\\d{1,2})(?=[-./\\\\:\\s"'])|/hdp/(?:apps/)?([23]\\.\\d)\\.|\\bCDH-([5-7])\\.|^Hadoop ([23]\\.\\d{1,2}\\.\\d{1,2})`,
  'm',
);
/** The Apache release under the later versions of each vendor's line. */
const HDP: Record<string, string> = {
  '2.1': '2.4.0',
  '2.2': '2.6.0',
  '2.3': '2.7.1',
  '2.4': '2.7.1',
  '2.5': '2.7.3',
  '2.6': '2.7.3',
  '3.0': '3.1.1',
  '3.1': '3.1.1',
};
const CLOUDERA: Record<string, string> = { 5: '2.6.0', 6: '3.0.0', 7: '3.1.1' };

/** The release in the name of a jar or a folder of Hadoop's. */
export function namedRelease(text: string): ReleaseClue | undefined {
  const [, jar, hdp = '', cloudera = '', banner] = NAMED.exec(text) ?? [];
  const version = jar ?? banner ?? HDP[hdp] ?? CLOUDERA[cloudera];
  return version && RELEASE_LINES.includes(version.replace(/\.\d+$/, '')) ? { version } : undefined;
}

/** Newest first. Each gives a much used release among those that print the text. */
const WORDINGS: [text: RegExp, version: string][] = [
  [/DefaultNoHARMFailoverProxyProvider/, '3.3.6'],
  [/bytes read erasure-coded|_BYTES_READ_EC/, '3.2.4'],
  [/Peak (?:Map|Reduce) Physical memory|Disabling Erasure Coding/i, '3.1.3'],
  [/megabyte-seconds/i, '2.6.0'],
  [/\b\d\d\/\d\d\/\d\d \d\d:\d\d:\d\d INFO [\w.]{1,40}: Total input files to process/, '2.9.2'],
  [/(?<![\d/])\d\d\/\d\d\/\d\d \d\d:\d\d:\d\d INFO mapreduce\.Job/, '2.7.3'],
];

/** The release that a log's or a history's wording points to. */
export function releaseFromWording(text: string): ReleaseClue | undefined {
  const version = WORDINGS.find(([wording]) => wording.test(text))?.[1];
  return version ? { version, guessedFrom: 'the wording of its messages and counters' } : undefined;
}

/** Hadoop 3 adds the peak wherever it can measure memory at all. */
export function releaseFromCounters(counters: Counters): ReleaseClue | undefined {
  const whole =
    counters.PHYSICAL_MEMORY_BYTES && (counters.BYTES_READ ?? counters.BYTES_WRITTEN) !== undefined;
  if (!whole || counters.MAP_PHYSICAL_MEMORY_BYTES_MAX !== undefined) return undefined;
  return { version: '2.7.3', guessedFrom: "the absence of Hadoop 3's counters" };
}

/** Histories are binary by default from 3.0, and count killed tasks from 2.9. */
export function releaseFromSchema(header: string, schema: string): ReleaseClue | undefined {
  if (header === 'Avro-Binary') return { version: '3.3.6', guessedFrom: 'its binary history' };
  return schema.includes('"killedMaps"')
    ? undefined
    : { version: '2.7.3', guessedFrom: 'the schema of its history' };
}

/** Defaults that a job's conf lists from a release on, newest first. */
const CONF_SIGNS: [names: string, version: string][] = [
  ['mapreduce.task.spill.files.count.limit', '3.4.0'],
  ['yarn.nodemanager.runtime.linux.runc.allowed-container-networks', '3.3.0'],
  ['yarn.nodemanager.elastic-memory-control.enabled', '3.2.0'],
  ['mapreduce.job.local-fs.single-disk-limit.bytes', '3.1.1'],
  ['mapreduce.job.max.map mapreduce.job.heap.memory-mb.ratio', '3.0.0'],
  ['mapreduce.job.max.map', '2.9.2'],
  ['mapreduce.jobhistory.jhist.format', '2.8.5'],
  ['mapreduce.job.running.map.limit', '2.7.3'],
  ['mapreduce.reduce.shuffle.fetch.retry.enabled', '2.6.0'],
  ['mapreduce.task.io.sort.mb', '2.2.0'],
];

const FEWEST_IN_WHOLE_CONF = 100;

export function releaseFromConf({ entries }: ConfigSource): ReleaseClue | undefined {
  // Inputs and outputs may lie in any release's folder; only Hadoop's own paths tell.
  const paths = entries.filter(({ name }) =>
    /classpath|framework\.path|\.env$|^mapreduce\.job\.jar$|^tmpjars$/.test(name),
  );
  const named = namedRelease(paths.map(({ value }) => `${value} `).join(''));
  // A conf that was cut down to a few properties says nothing by what it lacks.
  if (named || entries.length < FEWEST_IN_WHOLE_CONF) return named;
  const names = new Set(entries.map(({ name }) => name));
  const version = CONF_SIGNS.find(([signs]) =>
    signs.split(' ').every((name) => names.has(name)),
  )?.[1];
  return version ? { version, guessedFrom: 'the defaults that its conf lists' } : undefined;
}
