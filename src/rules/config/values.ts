import { KEY } from '../../hadoop/keys.js';
import { PROPERTIES, type Property } from '../../hadoop/properties/catalogue.js';
import { within } from '../../hadoop/release.js';
import { usesFairScheduler } from '../cluster/limits.js';
import type { RuleContext } from '../rule.js';
import { hasReducers, isKnown, runsOnYarn } from '../scope.js';

export interface Value {
  property: Property;
  text: string;
}

const TYPED = PROPERTIES.filter(
  ({ type, dead }) => !dead && /int|long|float|bytes|resource|boolean/.test(type),
);

/** A job without reducers has no sort buffer, no shuffle and no reducer containers. */
const NEEDS_REDUCERS = /\.reduce\.|\.sort\.|\.minspills$|\.spill\.|\.map\.output\./;

const valuesByContext = new WeakMap<RuleContext, Value[]>();

/** The numbers and switches that a source sets and that some process goes on to read. */
export function typedValues(context: RuleContext): Value[] {
  let values = valuesByContext.get(context);
  if (!values) {
    values = [];
    for (const property of TYPED) {
      if (!context.settings.isSet(property.name) || !isRead(property, context)) continue;
      const text = context.settings.text(property.name);
      if (text !== undefined) values.push({ property, text });
    }
    valuesByContext.set(context, values);
  }
  return values;
}

function isRead({ name, since, readBy }: Property, context: RuleContext): boolean {
  if (since !== undefined && !within(context.settings.release, [since])) return false;
  if (!hasReducers(context) && NEEDS_REDUCERS.test(name)) return false;
  const onlyOnYarn = readBy === 'am' || name.startsWith('yarn.') || name === KEY.parallelCopies;
  return isKnown(context, name) && (!onlyOnYarn || runsOnYarn(context));
}

/** Whether only some input formats or schedulers read the property, and this one may not. */
export function mayGoUnread(name: string, { settings, job }: RuleContext): boolean {
  const format = job && (job.input.format ?? 'file');
  if (name === KEY.maps) return format !== 'old-api';
  if (name === KEY.splitMin) return format === 'fixed' || format === 'combine';
  if (name === KEY.splitMax) return format === 'fixed' || format === 'old-api';
  if (name.startsWith(`${KEY.splitMin}.per.`)) return format !== 'combine';
  if (name.includes('increment-allocation')) return !usesFairScheduler(settings);
  return false;
}

/** Who stops, to end a sentence with. */
export function consequence({ name, readBy }: Property): string {
  if (readBy === 'task') {
    if (name.includes('.reduce.')) return 'every reducer fails';
    return /\.map\.|sort\.mb/.test(name) ? 'every map fails' : 'tasks fail';
  }
  return {
    client: 'the job cannot be submitted',
    am: 'the job fails',
    resourcemanager: 'the ResourceManager does not start',
    nodemanager: 'the NodeManager does not start',
    historyserver: 'the history server does not start',
  }[readBy];
}
