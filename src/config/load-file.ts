import { includerFor } from './includes.js';
import { readSources } from './read.js';
import type { ConfigSource } from './types.js';

/** Reads a config in any form, with the files that it includes: one source for each cluster in it. */
export function readConfigText(text: string, file: string): ConfigSource[] {
  if (!text.includes('include')) return readSources(text, file);
  const included = new Map<string, string>();
  return readSources(text, file, includerFor(file, included)).map((source) => ({
    ...source,
    included,
  }));
}
