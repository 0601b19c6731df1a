import { sentence } from '../../text/sentence.js';
import type { Rule } from '../rule.js';

export const unreadableFile: Rule = {
  name: 'unreadable-file',
  docs: {
    summary: 'A config file cannot be loaded.',
    why: 'Hadoop stops at a site file that is not well-formed XML or includes a file that is missing, so no daemon starts and no job is submitted. The usual causes are a second root element, anything before the XML declaration and a bare ampersand.',
    example: '# mapred-site.xml\n<configuration/>\n<configuration/>',
    fix: 'Mend the file at the line shown. Nothing else in it is judged until it loads.',
    silence: 'When the file is a fragment that Hadoop never loads; list it under ignore.',
  },
  check: ({ settings }) =>
    settings.sources.flatMap(({ problems }) =>
      problems
        .filter(({ fatal }) => fatal)
        .map(({ message, location }) => ({
          severity: 'error',
          message: sentence(message),
          properties: [],
          location,
        })),
    ),
};
