import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ruleReference } from '../../scripts/rule-reference.js';
import { RULES } from '../../src/rules/index.js';

it('has an up-to-date docs/rules.md (run `npm run generate`)', () => {
  expect(readFileSync('docs/rules.md', 'utf8').replaceAll('\r\n', '\n')).toBe(ruleReference());
});

it('keeps each rule in a file of its name, with every part of its doc', () => {
  const files = readdirSync('src/rules', { recursive: true }).map((path) =>
    String(path).replace(/.*[\\/]/, ''),
  );
  const names = RULES.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  for (const { name, docs, hides = [] } of RULES) {
    expect(files).toContain(`${name}.ts`);
    expect(Object.values(docs)).not.toContain('');
    if (hides !== 'all') expect(names).toEqual(expect.arrayContaining([...hides]));
  }
});
