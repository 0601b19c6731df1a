import { propertyOf } from '../../hadoop/properties/catalogue.js';
import type { Rule } from '../rule.js';

export const variableLoop: Rule = {
  name: 'variable-loop',
  docs: {
    summary: 'The ${…} references in a value never end.',
    why: 'Hadoop replaces references each time that a value is read, and throws after 20 replacements. A circle of references always gets there, and so does a long classpath with 20 of them.',
    example: 'mapreduce.map.java.opts=${task.opts}\ntask.opts=${mapreduce.map.java.opts}',
    fix: 'Break the circle, or write some of the references out.',
    silence: 'When a Java system property of the same name ends the circle.',
  },
  check({ settings }) {
    const errors = settings.expansionErrors();
    const read = errors.filter(({ name }) => propertyOf(name) && !propertyOf(name)?.dead);
    // Every property of a circle, and every one that refers to it, fails for the same reason.
    const first = [...read, ...errors].find(({ cycle }) => cycle);
    return errors
      .filter((error) => !error.cycle || error === first)
      .map((error) => ({
        severity: read.includes(error) ? 'error' : 'warning',
        message: `${error.name} ${error.cycle ? 'has references that go round in a circle' : 'needs 20 replacements or more'}, so reading it throws.`,
        properties: [error.name],
        location: error.entry.location,
        hadoopError: 'java.lang.IllegalStateException: Variable substitution depth too large: 20',
      }));
  },
};
