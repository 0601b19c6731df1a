import { unicodeEscape } from '../text/printable.js';

/** JSON for a pipe or a terminal. JSON.stringify leaves the C1 controls, which a terminal obeys. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f]/g, unicodeEscape)}\n`;
}
