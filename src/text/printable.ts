// Control codes, line separators and the marks that reverse the direction of text.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text on one line, with nothing left in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    '\t\n\r'.includes(character) ? ' ' : unicodeEscape(character),
  );
}

/** One UTF-16 unit as JSON, YAML and Java escape it. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
