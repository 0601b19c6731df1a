import type { Finding } from '../rules/rule.js';
import { maskSecrets } from '../text/secrets.js';

/** A finding fit to be shown. Only its `change` holds whole values. */
export function maskFinding(finding: Finding): Finding {
  if (!finding.change) return finding;
  const masked = Object.entries(finding.change).map(([name, value]) => [name, maskSecrets(value)]);
  return { ...finding, change: Object.fromEntries(masked) as Record<string, string> };
}
