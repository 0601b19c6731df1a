import type { Rule } from '../rule.js';
import { combineSplitLimits } from './combine-split-limits.js';
import { countersLimit } from './counters-limit.js';
import { deadProperty } from './dead-property.js';
import { deprecatedProperty } from './deprecated-property.js';
import { duplicateProperty } from './duplicate-property.js';
import { emptyValue } from './empty-value.js';
import { ignoredChildOpts } from './ignored-child-opts.js';
import { invalidBoolean } from './invalid-boolean.js';
import { invalidJvmOption } from './invalid-jvm-option.js';
import { invalidValue } from './invalid-value.js';
import { oddMarkup } from './odd-markup.js';
import { outOfRange } from './out-of-range.js';
import { overriddenProperty } from './overridden-property.js';
import { suspectType } from './suspect-type.js';
import { taskTimeout } from './task-timeout.js';
import { unknownClass } from './unknown-class.js';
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

/** Rules about one effective value. */
export const VALUE_RULES: readonly Rule[] = [
  invalidValue,
  invalidBoolean,
  outOfRange,
  unknownClass,
  invalidJvmOption,
  ignoredChildOpts,
  combineSplitLimits,
  taskTimeout,
  countersLimit,
];
