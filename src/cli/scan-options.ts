import { InvalidArgumentError } from 'commander';

const HOUR = 3_600_000;
const UNIT_MILLIS: Record<string, number> = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** An age, or a date that is in UTC unless it says otherwise, as epoch milliseconds. */
export function parseSince(text: string, now = Date.now()): number {
  const [, amount, unit = ''] =
    /^(\d+(?:\.\d+)?) ?(h|hours?|d|days?|w|weeks?)$/.exec(text.trim().toLowerCase()) ?? [];
  if (amount) return Math.round(now - Number(amount) * (UNIT_MILLIS[unit.charAt(0)] ?? 0));
  const [, day = '', time = '00:00', zone = 'Z'] =
    DATE.exec(text.trim().replaceAll('/', '-')) ?? [];
  const millis = Date.parse(`${day}T${time}${zone}`);
  // Date would take February 30 for a day in March.
  if (!Number.isNaN(millis) && new Date(day).toISOString().startsWith(day)) return millis;
  throw new InvalidArgumentError(
    'Give an age such as 12h, 7d or 2w, or a date such as 2024-01-31.',
  );
}

export function parseTop(text: string): number {
  if (text === 'all') return Infinity;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0, or "all".');
}
