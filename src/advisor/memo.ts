export type Key = readonly (number | string | undefined)[];

/** Mixes in the numbers alone, to a thousandth, and stays a small integer. */
function hashOf(key: Key): number {
  let hash = 0;
  for (const part of key) {
    if (typeof part === 'number') hash = Math.imul(hash, 16_777_619) + ((part * 1001) | 0);
  }
  return hash >> 2;
}

function isSame(a: Key, b: Key): boolean {
  return a.every((part, index) => Object.is(part, b[index]));
}

/** Remembers values by lists of one length. Joining a list into a string would cost as much as most values. */
export class Memo<Value> {
  private readonly buckets = new Map<number, { key: Key; value: Value }[]>();

  get(key: Key, compute: () => Value): Value {
    const hash = hashOf(key);
    const bucket = this.buckets.get(hash);
    const known = bucket?.find((entry) => isSame(entry.key, key));
    if (known) return known.value;
    const entry = { key, value: compute() };
    if (bucket) bucket.push(entry);
    else this.buckets.set(hash, [entry]);
    return entry.value;
  }
}
