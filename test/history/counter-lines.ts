/** Counters as the client prints them. */
export function counters(values: Record<string, number>): string {
  return Object.entries(values)
    .map(([name, value]) => `\t\t${name}=${value}\n`)
    .join('');
}

export const FRAMEWORK = {
  'Map output records': 1000,
  'Map output bytes': 10_000,
  'Reduce input records': 1000,
  'Spilled Records': 2000,
};
