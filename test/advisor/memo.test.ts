import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Memo } from '../../src/advisor/memo.js';

// Several of these share a hash: near numbers, numbers 2^32 apart, and all that are no number.
const part = fc.constantFrom(0, 0.8, 0.80001, 1, 1 + 2 ** 32, Infinity, NaN, undefined, 'a', 'b');

test('computes a value once for each different key', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(part, part), { size: 'medium' }), (keys) => {
      const memo = new Memo<string>();
      const computed: string[] = [];
      const values = keys.map((key) =>
        memo.get(key, () => {
          computed.push(key.join());
          return key.join();
        }),
      );
      expect(values).toEqual(keys.map((key) => key.join()));
      expect(computed).toEqual([...new Set(values)]);
    }),
    { seed: 1 },
  );
});
