import { KEY, TASK_KINDS } from '../../hadoop/keys.js';
import { tooLargeForUber } from '../../model/tuning.js';
import type { Rule } from '../rule.js';
import { hasReducers, runsOnYarn } from '../scope.js';
import { knownNumber } from './limits.js';

export const uberNeverUsed: Rule = {
  name: 'uber-never-used',
  docs: {
    summary: 'Uber mode is on, but the tasks are too large for it.',
    why: 'A job runs inside its ApplicationMaster only if no task asks for more memory or vcores than the ApplicationMaster has. Otherwise small jobs start a container for each task, as if the mode were off.',
    example: `${KEY.uber}=true\nmapreduce.map.memory.mb=4096\nyarn.app.mapreduce.am.resource.mb=2048`,
    fix: 'Make the ApplicationMaster as large as the largest task, or turn uber mode off.',
    silence: 'When small jobs lower their own requests.',
  },
  check(context) {
    const { settings } = context;
    if (!settings.boolean(KEY.uber) || !runsOnYarn(context)) return [];
    const kinds = hasReducers(context) ? TASK_KINDS : (['map'] as const);
    for (const { task, master } of tooLargeForUber(settings, kinds)) {
      const [size, limit] = [task, master].map((key) => knownNumber(context, key));
      if (size === undefined || limit === undefined) continue;
      const message = `Uber mode has no effect: ${task} is ${size}, above the ApplicationMaster's ${limit}.`;
      return [{ severity: 'warning', message, properties: [KEY.uber, task, master] }];
    }
    return [];
  },
};
