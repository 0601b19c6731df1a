import type { Entry, XmlQuirk } from '../../config/types.js';
import { has } from '../../hadoop/facts.js';
import { currentName } from '../../hadoop/properties/catalogue.js';
import { sentence } from '../../text/sentence.js';
import type { Diagnosis, Rule, RuleContext } from '../rule.js';
import { judgeEntries } from './entries.js';

const QUIRKS: Record<XmlQuirk, string> = {
  attributes: 'is given in attributes, which Hadoop before 2.9 ignores',
  wrapped: 'is inside an unknown element, so Hadoop before 2.9 ignores it',
  'misspelt-tag': 'is not in a <property> element, so Hadoop 2.9 and later ignore it',
  'mixed-text': 'mixes text and CDATA, of which Hadoop before 2.9 keeps only the first piece',
};

export const oddMarkup: Rule = {
  name: 'odd-markup',
  docs: {
    summary: 'A file loads, but a part of it is not read as it was meant.',
    why: 'Hadoop skips what it does not expect without a word: a misspelt tag, a property with no name, a second name in one property. Its XML reader changed in 2.9, so some forms work on one side of that release only.',
    example:
      '# mapred-site.xml\n<configuration>\n<propery><name>mapreduce.job.reduces</name><value>8</value></propery>\n</configuration>',
    fix: 'Give each setting its own <property>, with one <name> and one <value>.',
    silence: 'When the markup is for another tool that reads the same file.',
  },
  check(context) {
    const { settings } = context;
    const problems = settings.sources
      .flatMap((source) => source.problems.filter(({ fatal }) => !fatal))
      .map(({ message, location }): Diagnosis => {
        return { severity: 'warning', message: sentence(message), properties: [], location };
      });
    return [...problems, ...judgeEntries(settings, (entry) => judge(entry, context))];
  },
};

function judge({ name, quirk, location }: Entry, context: RuleContext): Diagnosis | undefined {
  if (!quirk) return undefined;
  const lostOnNew = quirk === 'misspelt-tag';
  const lost = has(context.settings.release, 'streamingXmlParser') === lostOnNew;
  if (!lost && !lostOnNew && !context.anyRelease) return undefined;
  return {
    severity: lost ? 'warning' : 'info',
    message: `${name} ${QUIRKS[quirk]}.`,
    properties: [currentName(name)],
    location,
  };
}
