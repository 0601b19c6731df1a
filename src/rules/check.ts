import type { Settings } from '../config/types.js';
import type { Location } from '../text/input-error.js';
import { maskSecrets } from '../text/secrets.js';
import { RULES } from './index.js';
import {
  SEVERITIES,
  type Diagnosis,
  type Finding,
  type Outcome,
  type Rule,
  type RuleContext,
} from './rule.js';

interface Report {
  rule: Rule;
  diagnosis: Diagnosis;
}

/** Runs the rules and returns one finding a cause, the gravest first. */
export function check(context: RuleContext, rules: readonly Rule[] = RULES): Finding[] {
  const reports = rules.flatMap((rule) =>
    rule.check(context).map((diagnosis) => ({ rule, diagnosis })),
  );
  return rootCauses(reports)
    .map((report) => toFinding(report, context.settings))
    .sort(bySeverity);
}

export function bySeverity(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** A finding never hides a graver one. */
function rootCauses(reports: Report[]): Report[] {
  const causesOf = new Map<string, Report[]>();
  for (const report of reports.filter(({ rule }) => rule.hides)) {
    for (const name of report.diagnosis.properties) {
      const causes = causesOf.get(name) ?? [];
      if (!causes.some(({ rule }) => rule === report.rule)) causesOf.set(name, [...causes, report]);
    }
  }
  const rank = ({ diagnosis }: Report): number => SEVERITIES.indexOf(diagnosis.severity);
  const hides = (cause: Report, effect: Report): boolean =>
    rank(cause) <= rank(effect) &&
    (cause.rule.hides === 'all'
      ? effect.rule.hides !== 'all'
      : cause.rule.hides?.includes(effect.rule.name) === true);
  return reports.filter(
    (effect) =>
      !effect.diagnosis.properties.some((name) =>
        causesOf.get(name)?.some((cause) => hides(cause, effect)),
      ),
  );
}

function toFinding({ rule, diagnosis }: Report, settings: Settings): Finding {
  const { location, ...rest } = diagnosis;
  return {
    rule: rule.name,
    ...rest,
    message: maskSecrets(rest.message),
    ...(rest.hadoopError && { hadoopError: maskSecrets(rest.hadoopError) }),
    ...(location ?? locate(diagnosis.properties, settings)),
  };
}

/** The first line that sets one of the properties, or else the option that does. */
function locate(properties: string[], settings: Settings): Location | undefined {
  const locations = properties.map((name) => settings.get(name)?.entry?.location);
  return locations.find((location) => location?.line !== undefined) ?? locations.find(Boolean);
}

/** What the findings together mean for the job. A failure comes before a hang can. */
export function outcomeOf(findings: readonly Finding[]): Outcome {
  const outcomes = findings.map(
    ({ outcome, severity }) => outcome ?? (severity === 'error' ? 'fails' : 'succeeds'),
  );
  return (['fails', 'hangs', 'at-risk'] as const).find((o) => outcomes.includes(o)) ?? 'succeeds';
}
