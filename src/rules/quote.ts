import { maskSecrets } from '../text/secrets.js';

const LONGEST = 120;

/** A user's text in a message: quoted, masked, cut short, and with invisible characters spelt out. */
export function quote(text: string): string {
  const masked = maskSecrets(text.slice(0, 100 * LONGEST));
  const visible = masked
    .slice(0, LONGEST)
    .replace(/(?! )[\s\p{Cf}]/gu, (blank) => (blank === '\n' ? '\\n' : `<${codePoint(blank)}>`));
  return `"${visible}${masked.length > LONGEST ? '…' : ''}"`;
}

export function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
