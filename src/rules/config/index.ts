import type { Rule } from '../rule.js';

/** Rules about how the files are written. No change of a value alters what they find. */
export const FILE_RULES: readonly Rule[] = [];

/** Rules about one effective value. */
export const VALUE_RULES: readonly Rule[] = [];
