import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROPERTIES } from '../../src/hadoop/properties/catalogue.js';
import { MB } from '../../src/text/units.js';
import type { Draw } from './generate-inputs.js';

export type Site = 'core' | 'hdfs' | 'mapred' | 'yarn';
type Values = Record<string, string | number>;

/** As long as the licence and the descriptions that real files carry. */
const HEADER = `<?xml version="1.0"?>\n<!--\n${'  Managed by the platform team. Local changes are overwritten on the next run.\n'.repeat(9)}-->`;
const DESCRIPTION = 'Set for the nightly load. Ask the platform team before you change it.';
const MOST_RESTATED = 30;

function siteFiles(draw: Draw): Record<Site, Values> {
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

/** Real files also spell out values that are the default anyway. */
function restatedDefaults(site: Site, draw: Draw): Values {
  const own = PROPERTIES.filter((property) => property.site === `${site}-site` && !property.dead);
  const picked = Array.from({ length: draw(0, MOST_RESTATED) }, () => own[draw(0, own.length - 1)]);
  return Object.fromEntries(
    picked.flatMap((each) =>
      typeof each?.default === 'string' ? [[each.name, each.default]] : [],
    ),
  );
}

function siteXml(values: Values, draw: Draw): string {
  const properties = Object.entries(values).flatMap(([name, value]) => [
    '  <property>',
    `    <name>${name}</name>`,
    `    <value>${value}</value>`,
    ...(draw(0, 2) === 0 ? [`    <description>${DESCRIPTION}</description>`] : []),
    '  </property>',
  ]);
  return [HEADER, '<configuration>', ...properties, '</configuration>\n'].join('\n');
}

/** The site files of clusters that all differ. Returns their folders. */
export function writeClusters(root: string, clusters: number, sites: Site[], draw: Draw): string[] {
  return Array.from({ length: clusters }, (_, cluster) => {
    const folder = join(root, `cluster-${cluster}`);
    mkdirSync(folder, { recursive: true });
    const chosen = siteFiles(draw);
    for (const site of sites) {
      const values = { ...restatedDefaults(site, draw), ...chosen[site] };
      writeFileSync(join(folder, `${site}-site.xml`), siteXml(values, draw));
    }
    return folder;
  });
}
