/** Joins blocks of lines with a blank line between them, and leaves the empty ones out. */
export function joinBlocks(blocks: readonly string[][]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
