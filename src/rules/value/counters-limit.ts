import { KEY } from '../../hadoop/keys.js';
import { defaultOf } from '../../hadoop/properties/catalogue.js';
import type { Rule } from '../rule.js';
import { runsOnYarn } from '../scope.js';

const LIMIT = KEY.countersLimit;

/** About as many as Hadoop prints for a job that has none of its own. */
const BUILT_IN_COUNTERS = 50;

export const countersLimit: Rule = {
  name: 'counters-limit',
  docs: {
    summary: 'The limit on counters is too low, or is raised where it does not count.',
    why: 'A job that passes the limit fails, often at its very end. The ApplicationMaster takes the limit from the site files of its node, so a job cannot rely on raising it for itself.',
    example: `${LIMIT}=1000`,
    fix: `Raise ${LIMIT} in mapred-site.xml on every node, and on the history server.`,
    silence: "When the nodes' own limit is at least as high.",
  },
  check(context) {
    const { settings } = context;
    const entry = settings.get(LIMIT)?.entry;
    const limit = settings.number(LIMIT);
    if (!entry || limit === undefined || !runsOnYarn(context)) return [];
    const usual = Number(defaultOf(LIMIT, settings.release));
    const common = { severity: 'warning' as const, properties: [LIMIT] };
    if (limit < BUILT_IN_COUNTERS) {
      const message = `${LIMIT} is ${limit}, but Hadoop keeps about ${BUILT_IN_COUNTERS} counters of its own.`;
      const hadoopError = `Too many counters: ${limit + 1} max=${limit}`;
      const change = { [LIMIT]: String(usual) };
      return [{ ...common, outcome: 'at-risk', message, hadoopError, change }];
    }
    const byJob = entry.setByJob ?? (!entry.site && !entry.recorded);
    if (!byJob || limit <= usual) return [];
    const message = `The job raises ${LIMIT} to ${limit}, but the ApplicationMaster takes its limit from its node's mapred-site.xml, where the default is ${usual}.`;
    return [{ ...common, message, hadoopError: `Too many counters: ${usual + 1} max=${usual}` }];
  },
};
