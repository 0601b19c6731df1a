import type { JobProfile } from '../job/profile-schema.js';
import { unicodeEscape } from '../text/printable.js';
import { formatBytes } from '../text/units.js';

/** By the path of the field that each stands beside. */
const COMMENTS: Record<string, string> = {
  input: 'for more or less input, scale size, splits and mapOutput together',
  'input.splits': 'map tasks, not attempts',
  'input.format': 'who cuts the splits: file, old-api, combine or fixed',
  mapOutput: 'before any combiner',
  'mapOutput.distinctKeys': 'Reduce input groups',
  heap: 'for a task that no settings give an -Xmx',
  observed: 'what the run measured; leave it as it is, since what-ifs are calibrated by it',
  'observed.settings': 'what the run had, less defaults and secrets',
  'observed.setByJob': "set by the job's code or command line, so a site file cannot change them",
  'observed.final': 'marked final on the cluster, so a job cannot change them',
  'observed.mapTasks': 'figures are for one task of a group',
};
const SIZES = ['input.size', 'input.blockSize', 'mapOutput.bytes'];

const HEADER = '# A job profile from a real run. Edit it, then: mr-tune analyze job.yaml';

const HINTS = [
  '# What the run cannot tell:',
  '# cluster: { nodes: 3, memory: 8GB, vcores: 8 }  # memory and vcores of one node',
  "# reserve: { map: 100m, reduce: 100m }  # heap that the job's own code needs",
  '# config: mapred-site.xml  # candidate settings',
];

/** Text that every YAML reader takes for itself, and not for a number, a boolean or null. */
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w.$-]*$/i;

/** JSON's strings are YAML's too. The further escapes keep a terminal from obeying a job's name. */
function scalar(value: unknown): string {
  if (typeof value !== 'string' || PLAIN.test(value)) return String(value);
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g,
    unicodeEscape,
  );
}

function item(value: unknown): string {
  if (typeof value !== 'object' || value === null) return scalar(value);
  return `{ ${Object.entries(value)
    .map(([key, inner]) => `${key}: ${scalar(inner)}`)
    .join(', ')} }`;
}

function block(fields: object, parent = '', indent = ''): string[] {
  return Object.entries(fields).flatMap(([key, value]: [string, unknown]) => {
    const path = parent + key;
    const comment = SIZES.includes(path) ? formatBytes(Number(value)) : COMMENTS[path];
    const line = (text = ''): string =>
      `${indent}${scalar(key)}:${text}${comment ? `  # ${comment}` : ''}`;
    if (Array.isArray(value)) return [line(), ...value.map((each) => `${indent}  - ${item(each)}`)];
    if (typeof value !== 'object' || value === null) return [line(` ${scalar(value)}`)];
    return [line(), ...block(value, `${path}.`, `${indent}  `)];
  });
}

/** A profile as a commented job.yaml. */
export function profileYaml({ observed, ...job }: JobProfile): string {
  const measured = observed ? ['', ...block({ observed })] : [];
  return [HEADER, ...block(job), '', ...HINTS, ...measured, ''].join('\n');
}
