import { CLUSTER_RULES } from './cluster/index.js';
import { JOB_RULES } from './job/index.js';
import type { Rule } from './rule.js';
import { RUN_RULES } from './run/index.js';
import { VALUE_RULES } from './value/index.js';

/** The rules that look at effective values, with or without a job. */
export const SETTING_RULES: readonly Rule[] = [...VALUE_RULES, ...CLUSTER_RULES, ...JOB_RULES];

/** All that a change of settings can affect. The rules about files would only slow a search and swell a page. */
export const TRIAL_RULES: readonly Rule[] = [...SETTING_RULES, ...RUN_RULES];
