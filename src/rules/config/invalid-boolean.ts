import { parseJavaBoolean } from '../../hadoop/java-numbers.js';
import type { Diagnosis, Rule } from '../rule.js';
import { quote } from './quote.js';
import { typedValues } from './values.js';

export const invalidBoolean: Rule = {
  name: 'invalid-boolean',
  docs: {
    summary: 'A switch is neither true nor false.',
    why: 'Hadoop takes anything else, such as yes, on or 1, as not set, and uses the default in its code without an error.',
    example: 'mapreduce.map.output.compress=yes',
    fix: 'Write true or false.',
    silence: 'When a tool replaces the value before Hadoop reads it.',
  },
  check: (context) =>
    typedValues(context)
      .filter(
        ({ property, text }) => property.type === 'boolean' && parseJavaBoolean(text) === undefined,
      )
      .map(({ property: { name }, text }): Diagnosis => {
        const meant = /^\W*(?:t|y|on|1|en)/i.test(text);
        const taken = context.settings.boolean(name);
        return {
          severity: meant === taken ? 'info' : 'warning',
          message: `${name} is ${quote(text)}, which is neither true nor false. Hadoop ignores it and takes ${taken}.`,
          properties: [name],
          change: { [name]: String(meant) },
        };
      }),
};
