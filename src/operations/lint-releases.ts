import { resolveSettings } from '../config/resolve.js';
import type { ConfigSource } from '../config/types.js';
import { FACTS } from '../hadoop/facts.js';
import { PROPERTIES } from '../hadoop/properties/catalogue.js';
import { parseRelease, type Release } from '../hadoop/release.js';
import { bySeverity, check, rootCauses, toFinding } from '../rules/check.js';
import { FILE_RULES } from '../rules/config/index.js';
import { SETTING_RULES } from '../rules/index.js';
import type { Diagnosis, Finding, Rule, RuleContext } from '../rules/rule.js';

/** The first release of each stretch in which no fact and no default changes, oldest first. */
const RELEASES: Release[] = [
  ...new Set([
    ...Object.values(FACTS).flat(2),
    ...PROPERTIES.flatMap((property) =>
      typeof property.default === 'object' ? property.default.map(([from]) => from) : [],
    ),
  ]),
]
  .map((version) => parseRelease(version))
  .sort((a, b) => a.rank - b.rank);

/** Each side of every fact occurs on one of these, so a rule that is silent on them is left at that. */
const PROBES = [0, RELEASES.findIndex(({ version }) => version === '3.0.0'), RELEASES.length - 1];

type ContextAt = (index: number) => RuleContext;

/** Checks sources whose release is not known. A fault of some releases only is lowered and names them. */
export function checkAnyRelease(sources: readonly ConfigSource[]): Finding[] {
  const contexts: RuleContext[] = [];
  const contextAt: ContextAt = (index) =>
    (contexts[index] ??= {
      settings: resolveSettings(RELEASES[index] as Release, sources),
      anyRelease: true,
    });
  return rootCauses([
    ...check(contextAt(RELEASES.length - 1), FILE_RULES),
    ...SETTING_RULES.flatMap((rule) => checkRule(rule, contextAt)),
  ]);
}

function checkRule(rule: Rule, contextAt: ContextAt): Finding[] {
  const probed = PROBES.map((index) => rule.check(contextAt(index)));
  if (probed.every(({ length }) => length === 0)) return [];
  const onEach = fillIn(probed, (index) => rule.check(contextAt(index)));
  const faults = new Set(onEach.flat().map(faultOf));
  return [...faults].flatMap((fault) => {
    const found = onEach.map((diagnoses) => diagnoses.find((each) => faultOf(each) === fault));
    const [gravest] = found
      .filter((diagnosis) => diagnosis !== undefined)
      .reverse()
      .sort(bySeverity);
    if (!gravest) return [];
    const holds = found.map((diagnosis) => diagnosis?.severity === gravest.severity);
    const diagnosis = holds.every(Boolean) ? gravest : lowered(gravest, holds);
    return toFinding(rule, diagnosis, contextAt(found.lastIndexOf(gravest)).settings);
  });
}

/**
 * The results on every release, from those on the probes. A stretch that ends as it began is taken
 * to be the same throughout, but never for an error.
 */
function fillIn(probed: Diagnosis[][], resultAt: (index: number) => Diagnosis[]): Diagnosis[][] {
  const onEach = probed.slice(0, 1);
  PROBES.forEach((probe, position) => {
    const [start, end] = [probed[position - 1], probed[position]];
    if (!start || !end) return;
    const last = isAlike(start, end) ? end : resultAt(probe - 1);
    const steady = isAlike(start, last);
    while (onEach.length < probe) onEach.push(steady ? last : resultAt(onEach.length));
    onEach.push(end);
  });
  return onEach;
}

function isAlike(a: Diagnosis[], b: Diagnosis[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ severity }, index) => severity !== 'error' && severity === b[index]?.severity) &&
    a.map(faultOf).join() === b.map(faultOf).join()
  );
}

/** Tells the faults of one rule apart, and is the same for one fault on every release. */
function faultOf({ properties }: Diagnosis): string | undefined {
  return properties[0];
}

function lowered(diagnosis: Diagnosis, holds: boolean[]): Diagnosis {
  const wasError = diagnosis.severity === 'error';
  return {
    ...diagnosis,
    severity: wasError ? 'warning' : 'info',
    outcome: wasError ? 'at-risk' : undefined,
    message: `On Hadoop ${describeReleases(holds)}: ${diagnosis.message}`,
  };
}

/** Such as "before 2.9", "3.0 and later" or "from 2.7 to before 3.3". */
function describeReleases(holds: boolean[]): string {
  const nameAt = (index: number): string => RELEASES[index]?.version.replace(/\.0$/, '') ?? '';
  const spans: string[] = [];
  for (let from = holds.indexOf(true); from >= 0;) {
    const until = holds.indexOf(false, from);
    if (until < 0) spans.push(`${nameAt(from)} and later`);
    else if (from === 0) spans.push(`before ${nameAt(until)}`);
    else spans.push(`from ${nameAt(from)} to before ${nameAt(until)}`);
    from = until < 0 ? -1 : holds.indexOf(true, until);
  }
  return spans.join(', and ');
}
