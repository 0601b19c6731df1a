import { parseJvmOptions } from '../../hadoop/jvm-options.js';
import { KEY } from '../../hadoop/keys.js';
import { MB } from '../../text/units.js';
import { containersOf, NOUN } from '../cluster/containers.js';
import type { Rule } from '../rule.js';

export const ignoredChildOpts: Rule = {
  name: 'ignored-child-opts',
  docs: {
    summary: `${KEY.childOpts} is set, but tasks have options of their own.`,
    why: `The options for maps or for reducers replace ${KEY.childOpts}; the two are not merged. Raising the heap in the general property then changes nothing.`,
    example: `${KEY.childOpts}=-Xmx2g\nmapreduce.map.java.opts=-Xmx800m\nmapreduce.reduce.java.opts=-Xmx800m`,
    fix: 'Put the options in mapreduce.map.java.opts and mapreduce.reduce.java.opts, and remove the general property.',
    silence: 'When it is kept for tools that still read it.',
  },
  check(context) {
    const { settings } = context;
    const general = settings.isSet(KEY.childOpts) ? settings.text(KEY.childOpts) : undefined;
    if (general === undefined) return [];
    const tasks = containersOf(context).filter(({ kind }) => kind !== 'am');
    const own = tasks.filter(({ optsKey }) => optsKey !== KEY.childOpts);
    const wanted = parseJvmOptions(general).maxHeap ?? 0;
    // One kind of task may well be given a smaller heap than the other on purpose.
    const unused = own.length === tasks.length && own.length > 0;
    const smaller = own.filter(({ maxHeap, options }) => {
      return maxHeap !== undefined && maxHeap < wanted && (unused || options.maxHeap === undefined);
    });
    const [first] = smaller;
    if (!unused && !first) return [];
    const lost = first?.maxHeap
      ? ` The heap of ${NOUN[first.kind]} is ${Math.round(first.maxHeap / MB)} MB, not ${Math.round(wanted / MB)} MB.`
      : '';
    const keys = own.map(({ optsKey }) => optsKey);
    return [
      {
        severity: first ? 'warning' : 'info',
        message: `${KEY.childOpts} is replaced by ${keys.join(' and ')}.${lost}`,
        properties: [KEY.childOpts, ...keys],
      },
    ];
  },
};
