/** JSON for a pipe or a terminal. JSON.stringify leaves the C1 controls, which a terminal obeys. */
export function jsonText(value: unknown): string {
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f]/g, escape)}\n`;
}
