import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourceFromValues } from '../../src/config/values.js';
import { looksLikeRun } from '../../src/history/sniff.js';
import { profileFromData } from '../../src/job/read-profile.js';
import { InputError } from '../../src/text/input-error.js';
import { printed, profileOf, recordedConsole } from './recorded.js';

const SORT = recordedConsole('skewed-sort');
const WORDS = recordedConsole('word-count');
const COUNTERS = SORT.slice(SORT.indexOf('\tFile System Counters'));

function counters(values: Record<string, number>): string {
  return Object.entries(values)
    .map(([name, value]) => `\t\t${name}=${value}\n`)
    .join('');
}

const FRAMEWORK = {
  'Map output records': 1000,
  'Map output bytes': 10_000,
  'Reduce input records': 1000,
  'Spilled Records': 2000,
};

describe('a real console', () => {
  test('gives the counters that Hadoop printed', async () => {
    expect(await profileOf(SORT)).toMatchObject({
      input: { size: printed('skewed-sort', 'Bytes Read'), splits: 4 },
      mapOutput: {
        records: printed('skewed-sort', 'Map output records'),
        bytes: printed('skewed-sort', 'Map output bytes'),
      },
      combiner: false,
      reducers: 3,
      observed: {
        outcome: 'succeeds',
        spilledRecords: printed('skewed-sort', 'Spilled Records'),
        gcMillis: printed('skewed-sort', 'GC time elapsed (ms)'),
      },
    });
    expect((await profileOf(WORDS)).combiner).toBe(true);
  });

  const table = (separator: string) =>
    COUNTERS.replace(/^\t\t(.+)=(\d+)$/gm, (_, name, value) =>
      [name, 0, 0, Number(value).toLocaleString('en-US')].join(separator),
    );

  test.each<[string, string | Buffer]>([
    ['CRLF and a BOM', `\ufeff${SORT.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${SORT}`, 'utf16le')],
    ['no tabs', SORT.replaceAll('\t', '')],
    ['no-break spaces', SORT.replaceAll(' ', '\u00a0')],
    [
      'a prefix on each line',
      SORT.replace(/^/gm, '[2024-01-31, 10:00:00 UTC] {subprocess.py:93} INFO - '),
    ],
    ['a quoted mail', `Why is this slow?\n${SORT.replace(/^/gm, '> ')}\nThanks`],
    ['colours', SORT.replace(/=(\d+)/g, '=\u001b[32m$1\u001b[0m')],
    ['one line', SORT.replace(/\s+/g, ' ')],
    ['a JSON string', JSON.stringify({ log: SORT })],
    ['upper case', SORT.toUpperCase()],
    [
      'thousands separators',
      SORT.replace(/=(\d+)$/gm, (_, value) => `=${Number(value).toLocaleString('de-DE')}`),
    ],
    [
      'a blog post',
      `Map output records = 7 was my guess.\n${SORT}\nSo Map output bytes=62.6MB and Spilled Records=2 million.`,
    ],
    ['counters below a sentence', `I hoped for Spilled Records=5.\n${COUNTERS}`],
    [
      "a job with counters named like Hadoop's",
      SORT.replace('\tShuffle Errors', '\tMine\n\t\tMAP_OUTPUT_RECORDS=3\n\t\tBytes Read=4\n$&'),
    ],
    ['only the counters', COUNTERS],
    ['counters printed twice', SORT + COUNTERS.replaceAll('=', ': ')],
    ['a copied table', table('\t')],
    ['a Markdown table', table(' | ')],
    ['an HTML table', `<table><tr><td>${table('</td>\n<td>').replaceAll('\n', '\n  ')}</table>`],
  ])('reads the same as %s', async (_, pasted) => {
    const [{ input, mapOutput, reducers, observed }, clean] = await Promise.all([
      profileOf(pasted),
      profileOf(SORT),
    ]);
    expect([input, mapOutput, reducers]).toEqual([clean.input, clean.mapOutput, clean.reducers]);
    expect(observed!.spilledRecords).toBe(clean.observed!.spilledRecords);
    expect(looksLikeRun('-', Buffer.from(pasted))).toBe(true);
  });

  test('is read or refused wherever it is cut', async () => {
    const text = recordedConsole('container-killed') + WORDS;
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length), fc.nat(text.length), async (from, length) => {
        const result = await profileOf(text.slice(from, from + length)).catch((error) => error);
        if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
        else expect(profileFromData(result, 'run').input.splits).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe('several jobs in one log', () => {
  test('are listed', async () => {
    await expect(profileOf(SORT + WORDS)).rejects.toThrow(
      /2 jobs.*--job-id.*1\) job_\d+_0001.*2\) job_\d+_0002/,
    );
  });

  test.each(['2', '0002', /job_\d+_0002/.exec(WORDS)![0], /application_\d+_0002/.exec(WORDS)![0]])(
    'are picked by %s',
    async (jobId) => {
      expect(await profileOf(SORT + WORDS, { jobId })).toEqual(await profileOf(WORDS));
    },
  );

  test('are told apart without ids', async () => {
    const log = counters(FRAMEWORK) + counters({ ...FRAMEWORK, 'Spilled Records': 3000 });
    expect((await profileOf(log, { jobId: '2' })).observed).toMatchObject({
      mapOutputRecords: 1000,
      spilledRecords: 3000,
    });
  });

  test("do not include the local runner's counters for each task", async () => {
    const task = (id: string) =>
      `INFO mapred.Task: Final Counters for attempt_local77_0001_${id}_0: Counters: 17\n${counters({ 'Map output records': 500, 'Spilled Records': 500 })}`;
    const log = `Running job: job_local77_0001\n${['m_000000', 'm_000001', 'r_000000'].map(task).join('')}INFO mapreduce.Job: Counters: 30\n${counters(FRAMEWORK)}`;
    expect((await profileOf(log)).observed).toMatchObject({
      maps: 2,
      reducers: 1,
      spilledRecords: 2000,
      settings: { 'mapreduce.framework.name': 'local' },
    });
  });
});

describe('what counters give away', () => {
  test('splits, not attempts', async () => {
    const log = counters({
      ...FRAMEWORK,
      'Launched map tasks': 66,
      'Killed map tasks': 1,
      'Launched reduce tasks': 5,
      'Killed reduce tasks': 1,
      'Shuffled Maps ': 260,
    });
    expect(await profileOf(log)).toMatchObject({ input: { splits: 65 }, reducers: 4 });
  });

  test("maps and reducers from the local runner's product of the two", async () => {
    const log = counters({ ...FRAMEWORK, 'Input split bytes': 9 * 94, 'Shuffled Maps ': 27 });
    expect(await profileOf(log)).toMatchObject({ input: { splits: 9 }, reducers: 3 });
    const ranWith = [sourceFromValues({ 'mapred.reduce.tasks': 9 }, 'site')];
    expect(await profileOf(log, { ranWith })).toMatchObject({ input: { splits: 3 }, reducers: 9 });
  });

  const container = (mb: number, slots: number) =>
    counters({
      ...FRAMEWORK,
      'Total time spent by all map tasks (ms)': 1000,
      'Total time spent by all maps in occupied slots (ms)': 1000 * slots,
      'Total megabyte-milliseconds taken by all map tasks': 1000 * mb,
    });

  test('the container and the minimum allocation', async () => {
    expect((await profileOf(container(1536, 48))).observed!.settings).toEqual({
      'mapreduce.map.memory.mb': '1536',
      'yarn.scheduler.minimum-allocation-mb': '32',
    });
  });

  test('a request that YARN rounded up stays as it was given', async () => {
    const ranWith = [
      sourceFromValues(
        { 'mapred.job.map.memory.mb': 1100, 'fs.s3a.secret.key': 'hunter2' },
        'site',
      ),
    ];
    expect((await profileOf(container(2048, 2), { ranWith })).observed!.settings).toEqual({
      'mapreduce.map.memory.mb': '1100',
    });
  });

  test.each([
    [12_006, undefined],
    [4000, 'true'],
  ])('compression, from %i materialized bytes', async (bytes, compress) => {
    const { observed } = await profileOf(
      counters({ ...FRAMEWORK, 'Map output materialized bytes': bytes }),
    );
    expect(observed!.settings?.['mapreduce.map.output.compress']).toBe(compress);
  });

  test('input size, where the format does not count it', async () => {
    const log = counters({
      ...FRAMEWORK,
      'FILE: Number of bytes read': 9,
      'S3A: Number of bytes read': 5100,
      'Input split bytes': 100,
      'Bytes Read': 0,
    });
    expect((await profileOf(log)).input.size).toBe(5000);
  });

  test('phase times, across midnight', async () => {
    const lines = [
      ['01 23:59:00', 'Running job: job_1_0001'],
      ['01 23:59:10', ' map 0% reduce 0%'],
      ['02 00:01:10', ' map 100% reduce 30%'],
      ['02 00:02:00', 'Job job_1_0001 completed successfully'],
    ];
    const log =
      lines.map(([time, text]) => `16/11/${time} INFO mapreduce.Job: ${text}\n`).join('') +
      counters({ ...FRAMEWORK, 'Launched reduce tasks': 1 });
    expect((await profileOf(log)).observed).toMatchObject({
      wallSeconds: 180,
      mapPhaseSeconds: 120,
      reduceTailSeconds: 50,
    });
  });

  test('the release and the tool', async () => {
    const profile = await profileOf(
      `packageJobJar: [] [/usr/lib/hadoop-streaming-2.8.5-amzn-6.jar]\n${SORT}`,
    );
    expect(profile).toMatchObject({
      hadoop: '2.8.5',
      input: { format: 'old-api' },
      observed: { tool: 'streaming' },
    });
  });

  test('Hadoop 1', async () => {
    const { observed } = await profileOf(
      counters(FRAMEWORK).replace(/^/gm, '13/01/02 03:04:05 INFO mapred.JobClient: '),
    );
    expect(observed!.notes![0]).toMatch(/Hadoop 1.*not the one modelled/);
  });

  test("Hive's summary", async () => {
    const log = `Starting Job = job_15_0007, Tracking URL = x\nHadoop job information for Stage-1: number of mappers: 12; number of reducers: 3\nEnded Job = job_15_0007\nStage-Stage-1: Map: 12  Reduce: 3   Cumulative CPU: 9.1 sec   HDFS Read: 3000000 HDFS Write: 20 SUCCESS\n`;
    expect(await profileOf(log)).toMatchObject({
      input: { size: 3_000_000, splits: 12, format: 'combine' },
      reducers: 3,
      observed: { tool: 'hive', outcome: 'succeeds' },
    });
  });
});

describe('a failed run', () => {
  test.each([
    ['out-of-heap', /^Error: Java heap space$/],
    ['container-killed', /beyond the 'PHYSICAL' memory limit.*Killing container\.$/],
  ])('%s gives its cause', async (job, error) => {
    expect((await profileOf(recordedConsole(job))).observed).toMatchObject({
      outcome: 'fails',
      errorIn: 'map',
      error: expect.stringMatching(error),
    });
  });

  test('keeps no secret from its error or its command line', async () => {
    const log = `$ hadoop jar a.jar -Dmapreduce.map.java.opts="-Xmx2g -Ddb.password=hunter2" in out\nTask Id : attempt_1_0001_m_000000_0, Status : FAILED\nError: java.sql.SQLException: jdbc:mysql://db/x?password=hunter2\n\tat a.B.c(B.java:1)\n`;
    const text = JSON.stringify(await profileOf(log));
    expect(text).toContain('-Xmx2g');
    expect(text).toContain('SQLException');
    expect(text).not.toContain('hunter2');
  });

  test('gives the request that the scheduler refused', async () => {
    const log =
      'Job job_1_0001 failed with state KILLED due to: REDUCE capability required is more than the supported max container capability in the cluster. Killing the Job. reduceResourceRequest: <memory:9000, vCores:1> maxContainerCapability:<memory:4096, vCores:4>';
    expect((await profileOf(log)).observed!.settings).toEqual({
      'mapreduce.reduce.memory.mb': '9000',
      'yarn.scheduler.maximum-allocation-mb': '4096',
    });
  });
});

test.each([
  ['hello\n', /found no job here/],
  [
    `\n\n${counters(FRAMEWORK).replace('=2000', '=2.1E9')}`,
    /run\.log:6: "Spilled Records=2\.1E9" is not a whole number/,
  ],
  [Buffer.from([0x1f, 0x8b, 8]), /compressed/],
])('refuses what it cannot trust: %#', async (content, message) => {
  await expect(profileOf(content)).rejects.toThrow(message);
});

test.each([
  'input: { size: 4GB }\n',
  '# Map output records=5\ninput:\n  size: 1GB\n',
  '{"input": {"splits": 2}, "observed": {"jobId": "job_1_1"}}',
  'name: sort\ninptu: {}\n',
  '',
])('takes %j for a profile', (text) => {
  expect(looksLikeRun('-', Buffer.from(text))).toBe(false);
});
