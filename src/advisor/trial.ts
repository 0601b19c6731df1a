import type { Settings } from '../config/types.js';
import { predictUnder, type Prediction } from '../model/prediction.js';
import type { Workload } from '../model/workload.js';
import { check } from '../rules/check.js';
import type { Finding } from '../rules/rule.js';
import { TRIAL_RULES } from '../rules/setting-rules.js';

/** Settings, with what the model and the rules say of the job under them. */
export interface Trial {
  settings: Settings;
  prediction?: Prediction;
  findings: Finding[];
}

export function tryOut(workload: Workload, settings: Settings): Trial {
  const prediction = predictUnder(workload, settings);
  const findings = check({ settings, job: workload.job, prediction }, TRIAL_RULES);
  return { settings, prediction, findings };
}
