import { unitSize } from '../../text/units.js';
import { javaTrim, parseJavaFloat, parseJavaInt, parseJavaLong } from '../java-numbers.js';
import type { PropertyType } from './property.js';

/** `Configuration.getLongBytes`. */
function parseLongBytes(text: string): number | undefined {
  const match = /^([+-]?\d+)([kmgtpe]?)$/i.exec(javaTrim(text));
  return match ? Number(match[1]) * unitSize(match[2]) : undefined;
}

/** A value as the getter for its type reads it; undefined where that getter throws. */
export function parseNumber(text: string, type?: PropertyType): number | undefined {
  switch (type) {
    case 'int':
      return parseJavaInt(text);
    case 'long':
      return parseJavaLong(text);
    case 'float':
      return parseJavaFloat(text);
    case 'bytes':
      return parseLongBytes(text);
    case undefined:
    case 'resource':
      return parseJavaLong(text) ?? parseJavaFloat(text);
    default:
      return undefined;
  }
}
