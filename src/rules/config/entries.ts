import type { ConfigSource, Entry, Settings } from '../../config/types.js';
import { formatLocation, type Location } from '../../text/input-error.js';

/** The entries that people wrote. A run's conf also holds every default, under old names too. */
export function writtenEntries({ sources }: Settings): Entry[] {
  return sources.flatMap(({ entries }) => entries.filter(isWritten));
}

export function isWritten(entry: Entry): boolean {
  return !entry.isDefault && (!entry.recorded || entry.setByJob === true);
}

/** Another place, as a message at `from` would name it. */
export function placeOf(location: Location, from: Location): string {
  if (location.file === from.file && location.line) return `line ${location.line}`;
  return formatLocation(location);
}

/** A script sets a property anew for each of its queries. */
export function isScript({ file }: Location | ConfigSource): boolean {
  return /\.(?:h?ql|sql|q|hive|pig|sh)$|hiverc$/i.test(file);
}

/** The names that values refer to with `${…}`. */
export function referredNames(entries: readonly Entry[]): Set<string> {
  return new Set(entries.flatMap(({ value }) => value?.match(/(?<=\$\{)[^}$ ]+(?=\})/g) ?? []));
}
