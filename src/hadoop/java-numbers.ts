export const INT_MAX = 2 ** 31 - 1;

/** Java's `String.trim`, which keeps no-break spaces and other Unicode blanks. */
export function javaTrim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}

function parseInteger(text: string, bits: number): number | undefined {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const match = /^(?:(-?)0[xX]0*([\da-fA-F]{1,16})|([+-]?)0*(\d{1,19}))$/.exec(javaTrim(text));
  if (!match) return undefined;
  const size = BigInt(match[4] ?? `0x${match[2]}`);
  const value = (match[1] ?? match[3]) === '-' ? -size : size;
  return BigInt.asIntN(bits, value) === value ? Number(value) : undefined;
}

/** `Configuration.getInt`; undefined where Java throws NumberFormatException. */
export function parseJavaInt(text: string): number | undefined {
  return parseInteger(text, 32);
}

/** `Configuration.getLong`. */
export function parseJavaLong(text: string): number | undefined {
  return parseInteger(text, 64);
}

/** `Configuration.getFloat`, rounded to single precision. */
export function parseJavaFloat(text: string): number | undefined {
  const match =
    /^(?:([+-]?(?:NaN|Infinity))|([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[fFdD]?)$/.exec(
      javaTrim(text),
    );
  return match ? Math.fround(Number(match[1] ?? match[2])) : undefined;
}

/** `Configuration.getBoolean`; undefined where Hadoop silently takes its code's default. */
export function parseJavaBoolean(text: string): boolean | undefined {
  const word = javaTrim(text).toLowerCase();
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
}

/** Java's `(long) (amount * share)` for a float share: both sides and the product are rounded. */
export function timesFloat(amount: number, share: number): number {
  return Math.trunc(Math.fround(Math.fround(amount) * Math.fround(share))) || 0;
}

/** `Float.toString` for the values that appear in Hadoop's messages: 80 prints as 80.0. */
export function formatJavaFloat(value: number): string {
  if (Number.isInteger(value)) return value.toFixed(1);
  return String(Number(value.toPrecision(7)));
}
