import type { ConfigSource, Entry } from '../../config/types.js';
import { propertyOf } from '../../hadoop/properties/catalogue.js';
import { textsOf } from '../../operations/lint-comments.js';
import type { Finding } from '../../rules/rule.js';
import { maskSecrets } from '../../text/secrets.js';

const LONGEST_LINE = 2000;
const LONGEST_EXCERPT = 160;

/** The tags and keywords of the config forms. */
const MARKUP = /<\/?(?:configuration|property|name|value|final|description)\/?>|<\?xml\b|^set\b|-D/;

/** A key at the start of a line, in any spelling of the forms that are not XML. */
const LEADING_KEY = /^(?:- )?["']?[\w.:-]+?["']?(?=\s*(?:=|:\s|:["']))/;

/** What Dataproc and Docker images put before a name: `mapred:`, `MAPRED-SITE.XML_`. */
const KEY_PREFIX = /^["']?[a-z-]+(?::|\.xml_)$/i;

/** Gives the offending line of a finding, and the next if that holds the value. Each file is split into lines once. */
export function excerptsFrom(sources: readonly ConfigSource[]): (finding: Finding) => string[] {
  const sourcesOf = new Map<string, { text: string; sources: ConfigSource[] }>();
  for (const source of sources) {
    for (const [file, text] of textsOf(source)) {
      if (!sourcesOf.get(file)?.sources.push(source))
        sourcesOf.set(file, { text, sources: [source] });
    }
  }
  let open: { file: string; lines: string[]; entries: Map<string, Entry> } | undefined;
  return ({ file, line, column }) => {
    const found = file === undefined ? undefined : sourcesOf.get(file);
    if (!found || file === undefined || line === undefined) return [];
    if (open?.file !== file) {
      const entries = found.sources
        .flatMap((source) => source.entries)
        .filter(({ location }) => location.file === file)
        .map((entry) => [`${entry.location.line}:${entry.location.column}`, entry] as const);
      const lines = found.text.split(found.text.includes('\n') ? '\n' : '\r');
      open = { file, lines, entries: new Map(entries) };
    }
    const entry = open.entries.get(`${line}:${column}`);
    const [first = '', second = ''] = open.lines.slice(line - 1, line + 1);
    const shown = excerpt(first, entry);
    if (shown === undefined) return [];
    const valueFollows = !first.includes('value') && /^\s*(?:<value\b|"?value"?:)/.test(second);
    const value = entry && valueFollows ? excerpt(second, entry) : undefined;
    return value === undefined ? [shown] : [shown, value];
  };
}

/**
 * Shows only markup, the entry's name and, if we reason about it, its value. Whatever else shares
 * the line may be a secret, whether or not it looks like one, and becomes an ellipsis.
 */
function excerpt(line: string, entry?: Entry): string | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const value = entry && propertyOf(entry.name) ? entry.value?.trim() : undefined;
  let rest = line.trim();
  let shown = '';
  const take = (length: number, keep: boolean): void => {
    shown += keep ? rest.slice(0, length) : skeleton(rest.slice(0, length));
    rest = rest.slice(length);
  };
  const nameAt = entry ? rest.indexOf(entry.name) : -1;
  if (entry && nameAt >= 0) {
    take(nameAt, KEY_PREFIX.test(rest.slice(0, nameAt)));
    take(entry.name.length, true);
  } else if (entry) take(LEADING_KEY.exec(rest)?.[0].length ?? 0, true);
  const valueAt = value ? rest.indexOf(value) : -1;
  if (value && valueAt >= 0 && !skeleton(rest.slice(0, valueAt)).includes('…')) {
    take(valueAt, true);
    take(value.length, true);
  }
  take(rest.length, false);
  const masked = maskSecrets(shown);
  if (masked === '…') return undefined;
  return masked.length > LONGEST_EXCERPT ? `${masked.slice(0, LONGEST_EXCERPT)}…` : masked;
}

function skeleton(text: string): string {
  return text
    .split(new RegExp(`(${MARKUP.source})`, 'i'))
    .map((piece, index) => {
      if (index % 2 === 1 || /^[\s=:;,"'{}[\]\\-]*$/.test(piece)) return piece;
      return `${/^["']? ?(?::\s|=)/.exec(piece)?.[0] ?? ''}…`;
    })
    .join('');
}
