const MASK = '****';

const SECRET_WORD =
  /passw(?:or)?d|passphrase|secret|token(?!iz)|credential|(?:pass|pwd|[._-]pw)(?![a-z])|(?:^|[._-])(?:sas|sig|signature|auth|authorization)$|(?:api|access|account|private|encryption|master|session|signing|license|ssh|auth|app|client|shared)[._-]?key|(?:^|[._-])key$/i;

/** Whether a property, variable or option of this name may hold a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_WORD.test(name.replace(/bypass/gi, ''));
}

/** A name and what joins it to its value: `a=`, `"a": `, `--a `. */
const ASSIGNMENT =
  /(?<![\w.-])([\w.-]+)(?:\\?["']?[ \t]{0,40}[=:][ \t]{0,40}|(?<=\s--[\w.-]{1,60}|^--[\w.-]{1,60})[ \t]+(?!-))/g;

/** Quoted pieces, escapes and other characters up to a blank or a closing tag. */
const SHELL_WORD = /(?:&quot;.*?(?:&quot;|$)|\\".*?(?:\\"|$)|"[^"]*"|'[^']*'|\\.|(?!<\/\w+>)\S)+/y;

function maskAssignments(line: string): string {
  let masked = '';
  let done = 0;
  for (const match of line.matchAll(ASSIGNMENT)) {
    if (match.index < done || !isSecretName(match[1] ?? '')) continue;
    const start = match.index + match[0].length;
    masked += line.slice(done, start);
    done = endOfValue(line, match.index, start);
    if (done > start) masked += MASK;
  }
  return masked + line.slice(done);
}

function endOfValue(line: string, nameStart: number, start: number): number {
  // A secret that is the line's own setting runs to the end of the line, blanks and all.
  const lead = nameStart < 200 ? line.slice(0, nameStart) : '=';
  if (/^\s*(?:(?:-|set|export|ENV)\s+)?["']?$/i.test(lead) && line[nameStart] !== '-')
    return line.length;
  const quote = line[nameStart - 1];
  const quotedWhole =
    (quote === '"' || quote === "'") && !line.slice(nameStart, start).includes(quote);
  if (quotedWhole) {
    const close = line.indexOf(quote, start);
    return close < 0 ? line.length : close;
  }
  SHELL_WORD.lastIndex = start;
  const word = SHELL_WORD.exec(line)?.[0] ?? '';
  const unclosed = /^["']/.test(word) && !word.includes(word.charAt(0), 1);
  return unclosed ? line.length : start + word.length;
}

/** `<name>a.password</name><value>…`, `name="a.password" value="…"` and `name: a.password, value: …`. */
const NAMED_VALUE =
  /(name["']?(?:>|\s?[=:])[\s"']{0,9}([\w.-]+)(?![\w.-])(?:(?!name).){0,200}?value["']?(?:>|\s?[=:]))(?:(?!<\/value>).)*/gi;

const URL_PASSWORD = /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)|(:\/\/[A-Z\d]{16,}:)\S+(?=@)/g;
const KNOWN_TOKEN =
  /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|gh[pousr]_\w{20,}|xox[a-z]-[\w-]{10,})|(?<=\b(?:Bearer|Basic) )[\w.+/=-]{8,}/g;

/** A value or a line of a file, with the secrets in it replaced by asterisks. */
export function maskSecrets(text: string): string {
  return text
    .replace(KNOWN_TOKEN, MASK)
    .replace(URL_PASSWORD, `$1$2${MASK}`)
    .replace(NAMED_VALUE, (whole, lead: string, name: string) =>
      isSecretName(name) ? lead + MASK : whole,
    )
    .replace(/.+/g, maskAssignments);
}
