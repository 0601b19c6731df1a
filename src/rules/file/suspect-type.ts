import type { Entry } from '../../config/types.js';
import { parseJavaBoolean } from '../../hadoop/java-numbers.js';
import { propertyOf } from '../../hadoop/properties/catalogue.js';
import { knownProperty } from '../../hadoop/properties/names.js';
import { parseNumber } from '../../hadoop/properties/values.js';
import type { Diagnosis, Rule } from '../rule.js';
import { isTrackerName } from './dead-property.js';
import { writtenEntries } from './entries.js';

/** Hadoop 3 reads some times and sizes with a unit, and the defaults do not say which. */
const WITH_UNIT = /^\s*\d+(?:[num]?s|[mhdkg])\s*$/i;

export const suspectType: Rule = {
  name: 'suspect-type',
  docs: {
    summary: 'A value is not of the type of its default.',
    why: "This covers the MapReduce and YARN properties that no other rule reads. Where Hadoop's default is a number, anything else throws when it is read. Where it is a switch, anything but true or false is ignored.",
    example: 'mapreduce.shuffle.port=worker-1:13562',
    fix: 'Give a bare number, or true or false.',
    silence: 'When a tool replaces the value before Hadoop reads it.',
  },
  check: ({ settings }) => writtenEntries(settings).flatMap(judge),
};

function judge({ name, value, templated, location }: Entry): Diagnosis[] {
  const type = knownProperty(name)?.type;
  if (!type || value === undefined || templated || value.includes('${')) return [];
  if (propertyOf(name) || isTrackerName(name)) return [];
  const common = { properties: [name], location };
  if (type !== 'boolean') {
    if (parseNumber(value) !== undefined || WITH_UNIT.test(value)) return [];
    const message = `${name} should be a number, and whatever reads it is likely to throw.`;
    return [{ severity: 'warning', message, ...common }];
  }
  if (parseJavaBoolean(value) !== undefined) return [];
  // Most switches are off by default, so an ignored "off" usually does no harm.
  const severity = /^\s*(?:0|no|off)\s*$/i.test(value) ? 'info' : 'warning';
  const message = `${name} is neither true nor false, so Hadoop ignores it.`;
  return [{ severity, message, ...common }];
}
