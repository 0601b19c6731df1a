import { expect, it } from 'vitest';
import { CONTAINER_KEY, KEY, RUNNING_LIMIT_KEY } from '../../../src/hadoop/keys.js';
import {
  currentName,
  defaultOf,
  PROPERTIES,
  propertyOf,
} from '../../../src/hadoop/properties/catalogue.js';
import { isKnownName, knownProperty, renamedTo } from '../../../src/hadoop/properties/names.js';
import { parseRelease } from '../../../src/hadoop/release.js';

it('has every key that code refers to, under its current name', () => {
  const keys = [KEY, RUNNING_LIMIT_KEY, ...Object.values(CONTAINER_KEY)]
    .flatMap(Object.values)
    .flat();
  expect(keys.filter((key) => propertyOf(key)?.name !== key)).toEqual([]);
});

it("has just the old names that Hadoop's jars declare", () => {
  // The list has only aliases that always hold. Dead ones were dropped, and HDFS's need its client.
  for (const { name, oldNames = [] } of PROPERTIES.filter(
    ({ site, dead }) => site !== 'hdfs-site' && !dead,
  )) {
    for (const old of oldNames) expect([currentName(old), renamedTo(old)]).toEqual([name, [name]]);
  }
});

it.each([
  ['yarn.scheduler.maximum-allocation-vcores', '2.7.7', '32'],
  ['yarn.scheduler.maximum-allocation-vcores', '2.8.0', '4'],
  ['mapreduce.job.heap.memory-mb.ratio', '2.10.0', undefined],
  ['min.num.spills.for.combine', '3.4', '3'],
])('%s on %s defaults to %s', (name, release, value) => {
  expect(defaultOf(name, parseRelease(release))).toBe(value);
});

it("knows Hadoop's other names, and their families", () => {
  const names = [
    'mapreduce.jobhistory.address',
    'yarn.resourcemanager.hostname.rm1',
    'yarn.scheduler.capacity.root.a.capacity',
    'mapreduce.map.env.A',
  ];
  expect(names.filter((name) => !isKnownName(name))).toEqual([]);
  expect(isKnownName('yarn.nodemanager.resource.menory-mb')).toBe(false);
  expect(knownProperty('yarn.log-aggregation-enable')).toEqual({
    site: 'yarn-site',
    type: 'boolean',
  });
});

it('renames only to a name that every release has', () => {
  expect(renamedTo('yarn.resourcemanager.zk-timeout-ms')).toBeUndefined();
  expect(renamedTo('fs.default.name')).toEqual(['fs.defaultFS']);
});
