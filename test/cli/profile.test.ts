import { expect, test } from 'vitest';
import { printed, recordedConsole, recordedFile, YARN } from '../history/recorded.js';

import { mrTune } from '../support/cli.js';

test('analysing a run and analysing its profile give the same figures', () => {
  const history = recordedFile('word-count', '.jhist');
  const [direct, piped] = [
    mrTune(['analyze', history, '--json']),
    mrTune(['analyze', '-', '--json'], mrTune(['profile', history]).stdout),
  ].map(({ stdout }) => {
    const { prediction, observed, recommendation } = JSON.parse(stdout);
    return { prediction, observed, recommendation };
  });
  expect(piped).toEqual(direct);
  expect(direct!.observed.spilledRecords).toBe(printed('word-count', 'Spilled Records'));
});

test('a log of two jobs is bad input until one is picked', () => {
  const log = recordedConsole('skewed-sort') + recordedConsole('word-count');
  expect(mrTune(['profile', '-'], log)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--job-id'),
  });
  expect(JSON.parse(mrTune(['profile', '-', '--job-id', '2', '--json'], log).stdout).combiner).toBe(
    true,
  );
});

test('scan prints only its table, and exits 0 whatever it finds', () => {
  const { status, stdout, stderr } = mrTune(['scan', YARN, '--format', 'csv', '--top', '3']);
  expect([status, stderr, stdout.trimEnd().split('\n').length]).toEqual([0, '', 4]);
});
