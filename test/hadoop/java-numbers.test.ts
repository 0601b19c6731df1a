import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  parseJavaBoolean,
  parseJavaFloat,
  parseJavaInt,
  parseJavaLong,
} from '../../src/hadoop/java-numbers.js';

const NFE = undefined;

// What Configuration's getters returned on Hadoop 2.7.3 and 3.4.2.
it.each([
  ['2048m', NFE, NFE, NFE],
  ['0x10', 16, 16, NFE],
  ['010', 10, 10, 10],
  ['+5', 5, 5, 5],
  [' 64 ', 64, 64, 64],
  ['1.0', NFE, NFE, 1],
  ['1e3', NFE, NFE, 1000],
  ['0.8f', NFE, NFE, Math.fround(0.8)],
  ['NaN', NFE, NFE, NaN],
  ['80%', NFE, NFE, NFE],
  ['0,8', NFE, NFE, NFE],
  [' ', NFE, NFE, NFE],
  ['3000000000', NFE, 3e9, 3e9],
])('reads %j as Java does', (text, int, long, float) => {
  expect([parseJavaInt(text), parseJavaLong(text), parseJavaFloat(text)]).toEqual([
    int,
    long,
    float,
  ]);
});

it('takes only true and false for booleans', () => {
  expect([' TRUE ', 'False', 'yes', '1'].map(parseJavaBoolean)).toEqual([
    true,
    false,
    undefined,
    undefined,
  ]);
});

it('reads exactly the integers of 32 bits', () => {
  fc.assert(
    fc.property(fc.integer({ min: -(2 ** 33), max: 2 ** 33 }), (value) => {
      expect(parseJavaInt(String(value))).toBe((value | 0) === value ? value : undefined);
    }),
    { seed: 1 },
  );
});
