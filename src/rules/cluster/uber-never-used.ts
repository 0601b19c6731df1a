import { CONTAINER_KEY, KEY, TASK_KINDS } from '../../hadoop/keys.js';
import type { Rule } from '../rule.js';
import { hasReducers, isKnown, runsOnYarn } from '../scope.js';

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
    for (const resource of ['memory', 'vcores'] as const) {
      const masterKey = CONTAINER_KEY.am[resource];
      const master = isKnown(context, masterKey) ? settings.number(masterKey) : undefined;
      const larger = kinds
        .map((kind) => CONTAINER_KEY[kind][resource])
        .find((key) => isKnown(context, key) && (settings.number(key) ?? 0) > (master ?? Infinity));
      if (!larger) continue;
      const message = `Uber mode has no effect: ${larger} is ${settings.number(larger)}, above the ApplicationMaster's ${master}.`;
      return [{ severity: 'warning', message, properties: [KEY.uber, larger, masterKey] }];
    }
    return [];
  },
};
