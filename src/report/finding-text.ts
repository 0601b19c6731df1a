import type { Finding } from '../rules/rule.js';
import { formatLocation } from '../text/input-error.js';
import { printable } from '../text/printable.js';
import { maskFinding } from './finding-json.js';
import { paintSeverity, wrap, type Terminal } from './terminal.js';

const INDENT = '  ';

/** One finding: where, what is wrong, what Hadoop would print, and the exact change. */
export function findingLines(finding: Finding, terminal: Terminal, excerpt?: string): string[] {
  const { paint } = terminal;
  const { file, line, severity, rule, hadoopError } = finding;
  const place = file === undefined ? '' : ` ${printable(formatLocation({ file, line }))}`;
  const labelled = (label: string, text: string): string[] =>
    wrap(terminal, text, INDENT + INDENT, `${INDENT}${label}: `);
  return [
    paint.bold(paintSeverity(terminal, severity, `${severity}[${rule}]`)) + place,
    ...(excerpt ? [`${INDENT}${paint.dim(`${line} |`)} ${printable(excerpt)}`] : []),
    ...wrap(terminal, finding.message, INDENT),
    ...(hadoopError ? labelled('Hadoop', hadoopError).map((text) => paint.dim(text)) : []),
    // Not wrapped, so that it can be copied.
    ...changeTexts(finding).map((text) => `${INDENT}${paint.green('Set')} ${printable(text)}`),
  ];
}

/** The change as `name=value`, with secrets masked. */
export function changeTexts(finding: Finding): string[] {
  const { change = {} } = maskFinding(finding);
  return Object.entries(change).map(([name, value]) => `${name}=${value}`);
}
