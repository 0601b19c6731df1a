import { CLUSTER_RULES } from './cluster/index.js';
import { FILE_RULES, VALUE_RULES } from './config/index.js';
import { JOB_RULES } from './job/index.js';
import type { Rule } from './rule.js';
import { RUN_RULES } from './run/index.js';

/** The rules that look at effective values: all that a change of settings can affect. */
export const SETTING_RULES: readonly Rule[] = [...VALUE_RULES, ...CLUSTER_RULES, ...JOB_RULES];

export const RULES: readonly Rule[] = [...FILE_RULES, ...SETTING_RULES, ...RUN_RULES];
