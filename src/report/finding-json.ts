import type { Finding } from '../rules/rule.js';
import { maskValues } from '../hadoop/properties/masking.js';

/** A finding fit to be shown. Only its `change` holds whole values. */
export function maskFinding(finding: Finding): Finding {
  return finding.change ? { ...finding, change: maskValues(finding.change) } : finding;
}
