import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { stringify } from 'yaml';
import type { JobProfile } from '../../src/index.js';
import { GB, MB } from '../../src/text/units.js';
import { ROOT } from '../hadoop/java.js';

/** Whole numbers from `min` to `max`, which the seed fixes. */
export type Draw = (min: number, max: number) => number;

export function seededDraw(seed: number): Draw {
  const source = fc.noBias(fc.nat());
  let batch: number[] = [];
  let batches = 0;
  return (min, max) => {
    if (batch.length === 0) batch = fc.sample(source, { seed: seed + batches++, numRuns: 1000 });
    return min + (batch.pop()! % (max - min + 1));
  };
}

export const EXAMPLES = join(ROOT, 'fixtures/examples');

function mapOutput(inputBytes: number, draw: Draw, recordsPerKey = 1): JobProfile['mapOutput'] {
  const bytes = Math.round((inputBytes * draw(50, 150)) / 100);
  const records = Math.round(bytes / draw(20, 200));
  return { bytes, records, distinctKeys: Math.ceil(records / recordsPerKey) };
}

export interface Extras {
  cluster?: boolean;
  combiner?: boolean;
}

/** A job with one reducer for 200 maps. */
export function manyMaps(maps: number, draw: Draw, { cluster, combiner }: Extras = {}): JobProfile {
  const size = maps * draw(100, 128) * MB;
  return {
    input: { size, splits: maps, format: 'file' },
    mapOutput: mapOutput(size, draw, combiner ? draw(100, 10_000) : 1),
    reducers: Math.ceil(maps / 200),
    combiner,
    cluster: cluster ? { nodes: draw(200, 2000), memory: '128GB', vcores: 32 } : undefined,
  };
}

export function manyFiles(count: number, draw: Draw): JobProfile {
  const sizes = new Set<number>();
  while (sizes.size < count) sizes.add(draw(MB, GB));
  const files = [...sizes];
  const inputBytes = files.reduce((sum, size) => sum + size);
  return {
    input: { files, blockSize: '128MB', format: 'file' },
    mapOutput: mapOutput(inputBytes, draw),
    reducers: Math.ceil(count / 50),
    cluster: { nodes: draw(20, 200), memory: '64GB', vcores: 16 },
  };
}

export function writeProfile(file: string, profile: JobProfile): string {
  writeFileSync(file, stringify(profile));
  return file;
}

/** The published console log, with its progress lines padded to about `lines` by a job's own chatter. */
export function writeLog(file: string, lines: number, draw: Draw): string {
  const published = readFileSync(join(EXAMPLES, 'sort.log'), 'utf8');
  const progress = /^(.* INFO) mapreduce\.Job: +map \d+% reduce \d+%$/gm;
  const each = Math.ceil(lines / published.match(progress)!.length);
  const chatter = (prefix: string): string =>
    `\n${prefix} etl.Loader: wrote ${draw(1, 99_999)} rows to partition ${draw(1, 999)}`;
  const padded = published.replace(
    progress,
    (line, prefix: string) => line + Array.from({ length: each }, () => chatter(prefix)).join(''),
  );
  writeFileSync(file, padded);
  return file;
}

function siteFiles(draw: Draw): Record<string, Record<string, string | number>> {
  const host = `master${draw(1, 99_999)}.example.com`;
  const [mapMb, reduceMb, nodeMb] = [1024 * draw(1, 4), 1024 * draw(2, 8), 4096 * draw(4, 32)];
  return {
    core: {
      'fs.defaultFS': `hdfs://${host}:8020`,
      'hadoop.tmp.dir': '/data/tmp',
      'io.file.buffer.size': 4096 * draw(1, 32),
    },
    hdfs: {
      'dfs.replication': draw(2, 3),
      'dfs.blocksize': 64 * MB * draw(1, 4),
      'dfs.namenode.name.dir': '/data/name',
      'dfs.datanode.data.dir': '/data/blocks',
    },
    mapred: {
      'mapreduce.framework.name': 'yarn',
      'mapreduce.application.classpath': '/opt/hadoop/share/hadoop/mapreduce/*',
      'mapreduce.jobhistory.address': `${host}:10020`,
      'mapreduce.map.memory.mb': mapMb,
      'mapreduce.map.java.opts': `-Xmx${Math.floor((mapMb * draw(70, 105)) / 100)}m`,
      'mapreduce.reduce.memory.mb': reduceMb,
      'mapreduce.reduce.java.opts': `-Xmx${Math.floor((reduceMb * draw(70, 85)) / 100)}m`,
      'mapreduce.task.io.sort.mb': draw(100, 800),
      [draw(0, 4) ? 'mapreduce.task.io.sort.factor' : 'io.sort.factor']: draw(10, 100),
    },
    yarn: {
      'yarn.resourcemanager.hostname': host,
      'yarn.nodemanager.aux-services': 'mapreduce_shuffle',
      'yarn.nodemanager.resource.memory-mb': nodeMb,
      'yarn.nodemanager.resource.cpu-vcores': draw(8, 64),
      'yarn.scheduler.maximum-allocation-mb': nodeMb,
    },
  };
}

/** Four site files for each of `clusters` clusters that all differ. Returns their folders. */
export function writeClusters(root: string, clusters: number, draw: Draw): string[] {
  return Array.from({ length: clusters }, (_, cluster) => {
    const folder = join(root, `cluster-${cluster}`);
    mkdirSync(folder, { recursive: true });
    for (const [site, values] of Object.entries(siteFiles(draw))) {
      const properties = Object.entries(values).map(
        ([name, value]) =>
          `  <property>\n    <name>${name}</name>\n    <value>${value}</value>\n  </property>\n`,
      );
      const xml = `<?xml version="1.0"?>\n<configuration>\n${properties.join('')}</configuration>\n`;
      writeFileSync(join(folder, `${site}-site.xml`), xml);
    }
    return folder;
  });
}
