import { FILE_RULES } from './file/index.js';
import type { Rule } from './rule.js';
import { TRIAL_RULES } from './setting-rules.js';

export const RULES: readonly Rule[] = [...FILE_RULES, ...TRIAL_RULES];
