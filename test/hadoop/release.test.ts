import { expect, it } from 'vitest';
import { has } from '../../src/hadoop/facts.js';
import { parseRelease } from '../../src/hadoop/release.js';

it.each([
  ['2.6', '2.6.0'],
  ['2.10', '2.10.0'],
  ['3', '3.4.0'],
  ['2.6.0-cdh5.8.0', '2.6.0'],
  ['3.1.1.3.1.4.0-315', '3.1.1'],
  ['Hadoop 3.3.6', '3.3.6'],
])('reads %s', (text, version) => expect(parseRelease(text).version).toBe(version));

it.each(['1.2.1', '2.1', '3.9', '4', 'latest', ''])('refuses %j', (text) => {
  expect(() => parseRelease(text)).toThrow('unknown Hadoop release');
});

it('has the clamp on just the releases before MAPREDUCE-5649', () => {
  const releases = [
    '2.2.0',
    '2.5.2',
    '2.6.0',
    '2.6.1',
    '2.6.5',
    '2.7.0',
    '2.7.1',
    '2.7.2',
    '2.10',
    '3.5',
  ];
  const clamped = releases.filter((text) => has(parseRelease(text), 'shuffleHeapClamp'));
  expect(clamped).toEqual(['2.2.0', '2.5.2', '2.6.0', '2.7.0', '2.7.1']);
});
