import { propertyOf } from '../../hadoop/properties/catalogue.js';
import { MASK, maskSecrets } from '../../text/secrets.js';

/** An environment's variables, but for the one that a cure adds. */
const VARIABLE = /(?<=^|,)(?!\s*HADOOP_MAPRED_HOME=)([^=,]*=)?[^,]+/g;

/** A value fit for a file that is passed around: no secret, and nothing of an environment. */
export function maskValue(name: string, value: string): string {
  return maskSecrets(
    propertyOf(name)?.type === 'environment' ? value.replace(VARIABLE, `$1${MASK}`) : value,
  );
}

export function maskValues(values: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, maskValue(name, value)]),
  );
}

export function isMasked(value: string): boolean {
  return value.includes(MASK);
}
