import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { workspace } from '../support/cli.js';

const OPTS = `-Xmx200m -Ddb.password=hunter2 -Dnote='a&b;$(c)'`;
const ADVISED = OPTS.replace('200m', '800m');
const RECOMMEND = ['recommend', 'sort.yaml', '-D', `mapreduce.map.java.opts=${OPTS}`];

const SITE = [
  '<configuration>',
  '\t<!-- ours -->',
  '\t<property><name>io.sort.mb</name><value>100</value></property>',
  '\t<property><name>mapreduce.map.java.opts</name><value>-Xmx200m -server</value></property>',
  '</configuration>',
  '',
].join('\r\n');

it.each([
  ['xml', 'xml'],
  ['yaml', 'yaml'],
  ['json', 'json'],
  ['emr', 'json'],
  ['hive', 'sql'],
  ['flags', 'txt'],
])('prints %s that reads back as the same settings', (format, ending) => {
  const { run, json, root } = workspace();
  writeFileSync(join(root, `advice.${ending}`), run([...RECOMMEND, '--format', format]).stdout);
  const { recommendation, prediction } = json(['analyze', 'sort.yaml', '-c', `advice.${ending}`]);
  expect([recommendation.settings, prediction.map.spills]).toEqual([{}, 65]);
});

it('quotes flags for the shell and values for Java, with secrets whole', () => {
  const { run } = workspace();
  const words = execFileSync(
    'sh',
    ['-c', `printf '%s\\n' ${run([...RECOMMEND, '--format', 'flags']).stdout}`],
    { encoding: 'utf8' },
  );
  expect(words.split('\n')).toContain(`-Dmapreduce.map.java.opts=${ADVISED}`);
  expect(run([...RECOMMEND, '--format', 'java']).stdout).toContain(
    `conf.set("mapreduce.map.java.opts", "${ADVISED}");`,
  );
});

it('edits a file in place, and a second time changes nothing', () => {
  const { run, read } = workspace({ 'job.xml': SITE });
  expect(run(['recommend', 'sort.yaml', '--write', 'job.xml', '--diff']).stdout).toContain(
    '+\t<property><name>io.sort.mb</name><value>260<',
  );
  expect(read('job.xml')).toBe(SITE);
  run(['recommend', 'sort.yaml', '--write', 'job.xml']);
  const written = read('job.xml');
  expect(written).toContain(
    SITE.replace('100', '260').replace('200m', '800m').replace('</configuration>\r\n', ''),
  );
  expect(run(['recommend', 'sort.yaml', '--write', 'job.xml']).stderr).toContain(
    'nothing to change',
  );
  expect(read('job.xml')).toBe(written);
});

it("writes a site file only with --cluster-wide, and never a job's own keys", () => {
  const { run, read } = workspace({ 'mapred-site.xml': SITE });
  const write = ['recommend', 'sort.yaml', '--allow', 'reducers', '--write', 'mapred-site.xml'];
  expect([run(write).status, read('mapred-site.xml')]).toEqual([2, SITE]);
  expect(run([...write, '--cluster-wide']).stderr).toContain('-Dmapreduce.job.reduces=');
  expect(read('mapred-site.xml')).toContain('260');
  expect(read('mapred-site.xml')).not.toContain('job.reduces');
});

it('makes a missing file, and refuses to write into the job itself', () => {
  const { run, read } = workspace();
  run(['recommend', 'sort.yaml', '--write', 'new.yaml']);
  expect(read('new.yaml')).toContain('mapreduce.task.io.sort.mb: 260');
  expect(run(['recommend', 'sort.yaml', '--write', 'sort.yaml']).status).toBe(2);
});

it('shows the file that --write would make, and makes none', () => {
  const { run, read } = workspace();
  expect(run(['recommend', 'sort.yaml', '--write', 'new.yaml', '--diff']).stdout).toContain(
    '\n+mapreduce.task.io.sort.mb: ',
  );
  expect(() => read('new.yaml')).toThrow('ENOENT');
});
