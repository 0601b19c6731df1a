import type { Rule } from '../rule.js';
import { combineSplitLimits } from './combine-split-limits.js';
import { countersLimit } from './counters-limit.js';
import { ignoredChildOpts } from './ignored-child-opts.js';
import { invalidBoolean } from './invalid-boolean.js';
import { invalidJvmOption } from './invalid-jvm-option.js';
import { invalidValue } from './invalid-value.js';
import { outOfRange } from './out-of-range.js';
import { taskTimeout } from './task-timeout.js';
import { unknownClass } from './unknown-class.js';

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
