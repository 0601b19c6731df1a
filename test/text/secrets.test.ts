import { expect, it } from 'vitest';
import { isSecretName, maskSecrets } from '../../src/text/secrets.js';

it.each([
  ['-Xmx1g -Ddb.password=hunter2 -server', '-Xmx1g -Ddb.password=**** -server'],
  ['-Dx.trustStorePassword="hunter 2" -Xmx1g', '-Dx.trustStorePassword=**** -Xmx1g'],
  ["'-Dapi_key=hunter 2' -Xmx1g", "'-Dapi_key=****' -Xmx1g"],
  ['<value>-Dtoken=&quot;hunter 2&quot;</value>', '<value>-Dtoken=****</value>'],
  ['A=1,DB_PASS=hunter2', 'A=1,DB_PASS=****'],
  ['  db.secret: hunter 2', '  db.secret: ****'],
  ['run --password hunter2 now', 'run --password **** now'],
  ['-Durl=jdbc:mysql://me:hun@ter2@db/a', '-Durl=jdbc:mysql://me:****@db/a'],
  [
    '<name>fs.s3a.secret.key</name><value>hunter 2</value>',
    '<name>fs.s3a.secret.key</name><value>****</value>',
  ],
])('masks %s', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

it.each([
  '{"name": "a.password", "value": "hunter2"}',
  '{"value": "hunter2", "name": "a.password"}',
  '<property name="a.password" value="hunter2"/>',
  '<property><value>hunter2</value><name>a.password</name></property>',
  '{"a.b": "1", "a.password": "x\\" hunter2"}',
  'opts: "-Xmx1g -Da.password=\\"x hunter2\\""',
  'mapreduce.map.java.opts=-Dpassword=hunter2',
  '-Durl=jdbc:a://db?user=me&password=hunter2',
  '-Durl=https://a.example/b?sv=1&sig=hunter2',
  '-Dfs.azure.account.key.a.blob.core.windows.net=hunter2',
  '-Durl=jdbc:oracle:thin:me/hunter2@db',
  '-Dpassword="x\nhunter2"',
  "set a.password 'hunter2';",
])('leaves nothing of the secret in %s', (text) => {
  expect(maskSecrets(text)).not.toContain('hunter2');
});

it.each([
  '-Xmx1g -XX:+UseG1GC -Dhdp.version=2.6',
  'mapreduce.task.io.sort.mb: 100',
  'hdfs://namenode:9000/a',
  'Map merge passes: 2',
  'one merge pass: 10 files',
])('leaves %s alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

it('tells secret names from others', () => {
  expect(['fs.s3a.access.key', 'ConnectionPassword', 'GH_TOKEN'].every(isSecretName)).toBe(true);
  expect(['mapreduce.map.output.key.class', 'tokenizer', 'gc.path'].some(isSecretName)).toBe(false);
});
