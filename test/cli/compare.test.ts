import { expect, it } from 'vitest';
import type { ComparisonJson } from '../../src/index.js';
import { workspace } from '../support/cli.js';

const CONFIGS = ['factor-100.yaml', 'sort-500.xml', 'reducer-5g.yaml'];

const cliffs = ({ candidates }: ComparisonJson) =>
  Object.fromEntries(candidates.map(({ label, cliffs }) => [label, cliffs]));

it('puts the four published runs side by side', () => {
  const { json, run } = workspace();
  const { candidates }: ComparisonJson = json(['compare', 'sort.yaml', ...CONFIGS]);
  expect(candidates.map(({ prediction }) => prediction!.spillRatio.toFixed(2))).toEqual([
    '3.93',
    '3.00',
    '2.29',
    '3.00',
  ]);
  expect(candidates.map(({ settings }) => settings['mapreduce.task.io.sort.factor'])).toEqual([
    '10',
    '100',
    '10',
    '10',
  ]);
  const lines = run(['compare', 'sort.yaml', ...CONFIGS]).stdout.split('\n');
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

it('compares with the advice when given no config', () => {
  expect(cliffs(workspace().json(['compare', 'sort.yaml'])).recommended).toContain(
    'one spill a map',
  );
});

it('marks the cliffs of a sweep', () => {
  const { json, run } = workspace();
  expect(cliffs(json(['compare', 'sort.yaml', '--sweep', 'io.sort.factor=10,50,100']))).toEqual({
    10: [],
    50: [],
    100: ['one merge pass in reducers'],
  });
  expect(run(['compare', 'clamp.yaml', '--sweep', 'reduce.java.opts=1g,2g,4g']).stdout).toMatch(
    /4g █+ .*\n?.*the 2 GiB clamp/,
  );
  expect(run(['compare', 'sort.yaml', '--sweep', 'mapreduce.task.io.sort.bm=1']).stderr).toContain(
    'Did you mean "mapreduce.task.io.sort.mb"?',
  );
});

it('writes a Markdown table', () => {
  expect(
    workspace().run(['compare', 'sort.yaml', 'factor-100.yaml', '--format', 'markdown']).stdout,
  ).toContain('| spills a record | 3.93 | 3.00 |');
});
