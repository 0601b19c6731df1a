import type { Rule } from '../rule.js';

/** Rules about how containers, heaps, nodes and services fit together. */
export const CLUSTER_RULES: readonly Rule[] = [];
