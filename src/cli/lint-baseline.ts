import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { onFile, readTextFile } from '../config/files.js';
import { jsonText } from '../report/json-text.js';
import type { Finding } from '../rules/rule.js';
import { InputError } from '../text/input-error.js';

/** No line and no value, so that it survives edits around it and holds no secret. */
function identityOf({ file = '', severity, rule, properties }: Finding, baseline: string): string {
  const path = relative(dirname(baseline), file).replaceAll(sep, '/');
  return [path, severity, rule, ...properties.slice(0, 1)].join(' ');
}

export async function writeBaseline(file: string, findings: readonly Finding[]): Promise<void> {
  // Refuse to replace a file that is something else.
  if (existsSync(file)) readBaseline(file);
  const known = findings.map((finding) => identityOf(finding, file)).sort();
  const text = jsonText({ schemaVersion: 1, known });
  const { default: writeFileAtomic } = await import('write-file-atomic');
  onFile(file, () => writeFileAtomic.sync(file, text));
}

/** The findings that the baseline does not list. Each of its lines excuses one. */
export function withoutBaseline(file: string, findings: readonly Finding[]): Finding[] {
  if (!existsSync(file)) {
    throw new InputError('no such baseline; add --update-baseline to make it', { file });
  }
  const excuses = new Map<string, number>();
  for (const known of readBaseline(file)) excuses.set(known, (excuses.get(known) ?? 0) + 1);
  return findings.filter((finding) => {
    const identity = identityOf(finding, file);
    const left = excuses.get(identity) ?? 0;
    excuses.set(identity, left - 1);
    return left <= 0;
  });
}

function readBaseline(file: string): string[] {
  const text = readTextFile(file);
  if (text.trim() === '') return [];
  try {
    const { known } = JSON.parse(text) as { known: unknown[] };
    return known.map(String);
  } catch {
    throw new InputError('this is not a baseline that --update-baseline wrote', { file });
  }
}
