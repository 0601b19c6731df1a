import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sourceFromValues } from '../../src/config/values.js';
import { DEFAULT_RELEASE } from '../../src/hadoop/release.js';
import { candidateSettings } from '../../src/job/job-settings.js';
import { readProfile } from '../../src/job/read-profile.js';
import { InputError } from '../../src/text/input-error.js';
import { GB, MB, type Values } from '../support/jobs.js';

const read = (text: string) => readProfile(text, 'job.yaml', () => []);
const INPUT = 'input: { size: 4GB }\n';

it.each([
  ['512m', 512 * MB],
  ['4 GB', 4 * GB],
  ['1.5GiB', 1.5 * GB],
  ['2gb', 2 * GB],
  ['"1,043,473,519"', 1043473519],
  ['1e9', 1e9],
])('reads the size %s', (text, bytes) =>
  expect(read(`input: { size: ${text} }`).input.size).toBe(bytes),
);

it('keeps release 2.10 apart from 2.1, and reads Java 1.8', () => {
  expect(read(`${INPUT}hadoop: 2.10\njava: 1.8\ncombiner: Yes`)).toMatchObject({
    hadoop: { version: '2.10.0' },
    java: 8,
    combiner: true,
  });
});

it.each([
  ['', 'job.yaml: the file is empty'],
  ['- a', 'job.yaml:1: '],
  ['input: { size: 4GB', 'job.yaml:1: '],
  ['name: x', 'input is missing'],
  [`${INPUT}reducres: 2`, 'job.yaml:2: unknown field "reducres". Did you mean "reducers"?'],
  [
    'input:\n  size: 1GB\n  blocksize: 64MB',
    'job.yaml:3: unknown field "input.blocksize". Did you mean "blockSize"?',
  ],
  [`${INPUT}splits: 4`, 'It belongs under "input"'],
  [`${INPUT}mapreduce.task.io.sort.mb: 4`, 'Hadoop settings go under "config"'],
  [
    'input:\n  size: 4 gigs',
    'job.yaml:2: input.size is "4 gigs", but must be a size in bytes or with a unit, such as 512m or 4GB (did you mean 4GB?)',
  ],
  ['input: { size: "1,500GB" }', 'must be a size'],
  ['input: { size: -4GB }', 'cannot be negative'],
  ['input: { size: 4GB, splits: 0 }', 'input.splits is 0, but must be at least 1'],
  ['input: { size: 4GB, splits: 6.5 }', 'must be a whole number'],
  ['input: { size: 4GB, format: combin }', 'Did you mean "combine"?'],
  [
    'input:\n  files:\n    - 1GB\n    - { size: 1GB, cuont: 2 }',
    'job.yaml:4: unknown field "input.files.1.cuont". Did you mean "count"?',
  ],
  ['input: { files: [1GB], splits: 3 }', 'input.splits contradicts input.files'],
  ['input: { files: [1GB], size: 2GB }', 'input.size contradicts input.files'],
  [
    `${INPUT}mapOutput: { records: 5, distinctKeys: 6 }`,
    'job.yaml:2: mapOutput.distinctKeys contradicts',
  ],
  [`${INPUT}mapOutput: { records: 388,738,323 }`, 'write the number without commas'],
  [`${INPUT}heap: { map: 200 }`, 'Did you mean 200MB?'],
  [`${INPUT}reducers: 1\nreducers: 2`, 'job.yaml:3: reducers is given twice'],
  [`${INPUT}hadoop: 4.1`, 'job.yaml:2: unknown Hadoop release "4.1"'],
  [`${INPUT}---\n${INPUT}`, 'a second YAML document'],
])('refuses %j', (text, message) => expect(() => read(text)).toThrow(message));

it('refuses an alias bomb', () => {
  const levels = Array.from(
    { length: 12 },
    (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`,
  );
  expect(() => read(['a0: &a0 [x]', ...levels].join('\n'))).toThrow(/alias/);
});

it('answers any damage to a profile with a profile or an InputError', () => {
  const text = readFileSync('fixtures/examples/sort.yaml', 'utf8');
  fc.assert(
    fc.property(
      fc.nat(text.length),
      fc.nat(20),
      fc.string({ unit: fc.constantFrom(...':-[]{},&*#"\n 0aG.') }),
      (at, cut, put) => {
        try {
          expect(
            read(text.slice(0, at) + put + text.slice(at + cut)).input.size,
          ).toBeGreaterThanOrEqual(0);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});

it.each<[string, Values, string]>([
  ['nothing else sets a heap', {}, '-Xmx300m'],
  ['options give no -Xmx', { 'mapreduce.map.java.opts': '-verbose:gc' }, '-verbose:gc -Xmx300m'],
  ['a candidate gives one', { 'mapreduce.map.java.opts': '-Xmx1g' }, '-Xmx1g'],
])("applies the profile's heap where %s", (_, values, options) => {
  const settings = candidateSettings(read(`${INPUT}heap: { map: 300m }`), DEFAULT_RELEASE, [
    sourceFromValues(values, '-D'),
  ]);
  expect(settings.text('mapreduce.map.java.opts')).toBe(options);
});

it("lets a candidate's mapred.child.java.opts beat the profile's heap", () => {
  const candidate = sourceFromValues({ 'mapred.child.java.opts': '-Xmx1g' }, '-D');
  expect(
    candidateSettings(read(`${INPUT}heap: { map: 300m }`), DEFAULT_RELEASE, [candidate]).get(
      'mapreduce.map.java.opts',
    ),
  ).toBeUndefined();
});

it.each(readdirSync('fixtures/profiles'))('opens the stored profile %s whole', (name) => {
  const text = readFileSync(`fixtures/profiles/${name}`, 'utf8');
  const job = read(text);
  const written = [...text.matchAll(/^(\w+):/gm)].map(([, field]) => field);
  expect(Object.keys(job)).toEqual(expect.arrayContaining(written));
  expect(job.input.size).toBeGreaterThan(0);
});
