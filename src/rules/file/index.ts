import type { Rule } from '../rule.js';
import { deadProperty } from './dead-property.js';
import { deprecatedProperty } from './deprecated-property.js';
import { duplicateProperty } from './duplicate-property.js';
import { emptyValue } from './empty-value.js';
import { oddMarkup } from './odd-markup.js';
import { overriddenProperty } from './overridden-property.js';
import { suspectType } from './suspect-type.js';
import { unknownProperty } from './unknown-property.js';
import { unreadableFile } from './unreadable-file.js';
import { variableLoop } from './variable-loop.js';
import { wrongFile } from './wrong-file.js';

/** Rules about how the files are written. */
export const FILE_RULES: readonly Rule[] = [
  unreadableFile,
  oddMarkup,
  variableLoop,
  unknownProperty,
  wrongFile,
  deadProperty,
  deprecatedProperty,
  duplicateProperty,
  overriddenProperty,
  emptyValue,
  suspectType,
];
