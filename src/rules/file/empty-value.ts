import { propertyOf } from '../../hadoop/properties/catalogue.js';
import { quote } from '../quote.js';
import type { Rule } from '../rule.js';
import { isWritten, placeOf } from './entries.js';

export const emptyValue: Rule = {
  name: 'empty-value',
  docs: {
    summary: 'An empty value does not clear a property.',
    why: 'Hadoop skips a property whose value is empty, so the default or an earlier value stays in force.',
    example: '# mapred-site.xml\nmapreduce.task.io.sort.mb=',
    fix: 'Give the value, or remove the property.',
    silence: 'When the empty property is a slot that a tool fills in.',
  },
  check: ({ settings }) =>
    settings.ignored().flatMap(({ entry, name, why }) => {
      if (why !== 'empty' || entry.final || !isWritten(entry)) return [];
      const property = propertyOf(name);
      const setting = property && !property.dead ? settings.get(name) : undefined;
      if (!setting) return [];
      const kept = setting.entry
        ? `the value from ${placeOf(setting.entry.location, entry.location)}`
        : `the default, ${quote(setting.value)},`;
      const message = `${entry.name} is empty, so Hadoop skips it and ${kept} holds.`;
      return [{ severity: 'warning', message, properties: [name], location: entry.location }];
    }),
};
