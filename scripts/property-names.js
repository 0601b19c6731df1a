// Derives src/hadoop/properties/names.json from Hadoop's own jars. Needs mvn, javap and unzip.
//   node scripts/property-names.js
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';

const CACHE = '.cache/property-names';
const OUTPUT = 'src/hadoop/properties/names.json';
const RELEASES = '2.2.0 2.6.5 2.7.7 2.8.5 2.10.2 3.0.0 3.1.4 3.3.6 3.4.2 3.5.0'.split(' ');

/** Each jar, with the site whose defaults it holds and the class that lists its old names. */
const JARS = {
  common: { site: 'core', aliases: 'conf.Configuration' },
  hdfs: { site: 'hdfs', defaultsOnly: true },
  'hdfs-client': { aliases: 'hdfs.HdfsConfiguration', defaultsOnly: true },
  'mapreduce-client-core': { site: 'mapred', aliases: 'mapreduce.util.ConfigUtil' },
  'mapreduce-client-common': {},
  'mapreduce-client-app': {},
  'mapreduce-client-shuffle': {},
  'mapreduce-client-hs': {},
  'yarn-api': { aliases: 'yarn.conf.YarnConfiguration' },
  'yarn-common': { site: 'yarn' },
  'yarn-server-nodemanager': {},
  'yarn-server-resourcemanager': {},
};

const NAME = /^[a-z]+(?:\.[\w-]+)+$/i;

function run(command, ...args) {
  return execFileSync(command, args, { encoding: 'latin1', maxBuffer: 2 ** 30 });
}

/** HDFS's client was split off in 2.8. */
function artifactOf(jar, release) {
  return `hadoop-${jar === 'hdfs-client' && /^2\.[2-7]\./.test(release) ? 'hdfs' : jar}`;
}

function download() {
  const item = (jar, release) =>
    `<artifactItem><groupId>org.apache.hadoop</groupId><artifactId>${artifactOf(jar, release)}</artifactId><version>${release}</version></artifactItem>`;
  const items = RELEASES.flatMap((release) => Object.keys(JARS).map((jar) => item(jar, release)));
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(
    `${CACHE}/pom.xml`,
    `<project><modelVersion>4.0.0</modelVersion><groupId>mr-tune</groupId><artifactId>names</artifactId><version>0</version>
    <build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><version>3.6.1</version>
    <configuration><outputDirectory>.</outputDirectory><artifactItems>${items.join('')}</artifactItems></configuration>
    </plugin></plugins></build></project>`,
  );
  run('mvn', '-q', '-B', '-f', `${CACHE}/pom.xml`, 'dependency:copy');
}

function defaultsIn(jar, site) {
  const { root } = parseXml(
    run('unzip', '-p', jar, `${site}-default.xml`).replace(/[^\n -~]/g, ' '),
  );
  const field = (property, tag) => property.children.find(({ name }) => name === tag)?.text.trim();
  return root.children
    .filter(({ name }) => name === 'property')
    .map((property) => [field(property, 'name'), field(property, 'value') ?? '']);
}

/** A class file keeps a string as the byte 1, a length of two bytes, and the text. */
function constantsIn(jar) {
  // eslint-disable-next-line no-control-regex
  const constant = /\x01\x00([^])(?=((?:mapred|mapreduce|yarn|io)\.[\w.-]+))/g;
  const matches = run('unzip', '-p', jar, '*.class').matchAll(constant);
  return [...matches]
    .filter(([, length, text]) => text.length === length.charCodeAt(0))
    .map(([, , text]) => text);
}

/** The strings loaded before each call that declares an alias: the old name, then the new ones. */
function aliasesIn(jar, className) {
  const aliases = [];
  let strings = [];
  for (const line of run('javap', '-p', '-c', '-cp', jar, `org.apache.hadoop.${className}`).split(
    '\n',
  )) {
    const text = /\/\/ String (\S+)$/.exec(line)?.[1];
    if (text && NAME.test(text)) strings.push(text);
    const declares = /DeprecationDelta\."<init>"|addDeprecation:/.test(line);
    if (declares && strings.length > 1) aliases.push(strings);
    if (declares || /Code:|class .*DeprecationDelta$/.test(line)) strings = [];
  }
  return aliases;
}

function typeOf(values) {
  if (values.every((value) => /^(?:true|false)$/.test(value))) return 'boolean';
  if (values.every((value) => /^-?\d+$/.test(value))) return 'int';
  return values.every((value) => /^-?\d*\.?\d+f?$/.test(value)) ? 'float' : '';
}

function append(map, key, value) {
  map.set(key, [...(map.get(key) ?? []), value]);
}

download();
const names = new Set();
const listings = new Map();
const aliasReleases = new Map();
for (const release of RELEASES) {
  for (const [artifact, { site, aliases, defaultsOnly }] of Object.entries(JARS)) {
    const jar = `${CACHE}/${artifactOf(artifact, release)}-${release}.jar`;
    for (const [name, value] of site ? defaultsIn(jar, site) : []) {
      names.add(name);
      append(listings, name, { site, value, release });
    }
    for (const name of defaultsOnly ? [] : constantsIn(jar)) names.add(name);
    for (const alias of aliases ? aliasesIn(jar, aliases) : []) {
      alias.forEach((name) => names.add(name));
      append(aliasReleases, alias.join(' '), release);
    }
  }
}

const groups = new Map();
for (const name of [...names].filter((each) => NAME.test(each)).sort()) {
  const listed = listings.get(name) ?? [];
  const values = listed.map(({ value }) => value).filter(Boolean);
  const current = listed.some(({ release }) => release === RELEASES.at(-1));
  const agreed = current && listed.every(({ site, value }) => value && site === listed[0].site);
  append(
    groups,
    `${agreed ? listed[0].site : ''}/${values.length > 0 ? typeOf(values) : ''}`,
    name,
  );
}

const lasting = [...aliasReleases]
  .filter(([, releases]) => releases[0] === RELEASES[0] && releases.at(-1) === RELEASES.at(-1))
  .map(([alias]) => alias);

const data = {
  source: `Names from the jars of Apache Hadoop ${RELEASES.join(', ')} (Apache License 2.0), by scripts/property-names.js`,
  namesBySiteAndType: Object.fromEntries(
    [...groups].sort().map(([key, list]) => [key, list.sort().join(' ')]),
  ),
  aliases: lasting.sort().join(','),
};
writeFileSync(OUTPUT, `${JSON.stringify(data, null, 2)}\n`);
