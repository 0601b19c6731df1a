import { parseJavaBoolean } from '../hadoop/java-numbers.js';
import { currentName, defaultOf, propertyOf } from '../hadoop/properties/catalogue.js';
import { parseNumber } from '../hadoop/properties/values.js';
import type { Release } from '../hadoop/release.js';
import { formatLocation } from '../text/input-error.js';
import { decidingPart, isTemplated } from './placeholders.js';
import { applyEntries, locksOutJobs, type Reading, type Slot } from './precedence.js';
import type {
  ConfigSource,
  Entry,
  ExpansionError,
  IgnoredEntry,
  Setting,
  Settings,
} from './types.js';
import { expandVariables, type Expansion } from './variables.js';

interface Layer {
  slots: Map<string, Slot>;
  losers: IgnoredEntry[];
}

/** Lint resolves the same sources on many releases, and mostly their entries fare the same on all. */
const sharedLayers = new WeakMap<readonly ConfigSource[], Layer>();
const defaultsByRank = new Map<number, Map<string, Reading>>();

/** The settings that Hadoop would get from these sources. Later ones win. */
export function resolveSettings(release: Release, sources: readonly ConfigSource[]): Settings {
  let layer = sharedLayers.get(sources);
  if (!layer) {
    layer = { slots: new Map(), losers: [] };
    const entries = ([] as Entry[]).concat(...sources.map((source) => source.entries));
    if (!applyEntries(release, entries, layer.slots, layer.losers).releaseMatters)
      sharedLayers.set(sources, layer);
  }
  return new ResolvedSettings(release, sources, layer.slots, layer.losers);
}

/** Holds only the entries' raw values. Defaults, variables and numbers are worked out when asked for. */
class ResolvedSettings implements Settings {
  private readonly defaults: Map<string, Reading>;
  private ownReadings?: Map<string, Reading>;

  constructor(
    readonly release: Release,
    readonly sources: readonly ConfigSource[],
    private readonly slots: Map<string, Slot>,
    private readonly losers: readonly IgnoredEntry[],
    private readonly below?: ResolvedSettings,
  ) {
    this.defaults = defaultsByRank.get(release.rank) ?? new Map();
    defaultsByRank.set(release.rank, this.defaults);
  }

  get(name: string): Setting | undefined {
    return this.reading(name).setting;
  }

  isSet(name: string): boolean {
    const entry = this.slot(name)?.entry;
    return entry !== undefined && !entry.isDefault;
  }

  text(name: string): string | undefined {
    const setting = this.get(name);
    return setting?.unknown ? undefined : setting?.value;
  }

  number(name: string): number | undefined {
    return this.reading(name).number;
  }

  boolean(name: string): boolean | undefined {
    const setting = this.get(name);
    if (setting?.unknown) return undefined;
    const fallback = propertyOf(name)?.codeDefault ?? defaultOf(name, this.release);
    return parseJavaBoolean(setting?.value ?? '') ?? fallback === 'true';
  }

  names(): string[] {
    const names = this.below
      ? new Set([...this.below.names(), ...this.slots.keys()])
      : this.slots.keys();
    return [...names].filter((name) => this.isSet(name));
  }

  ignored(): readonly IgnoredEntry[] {
    return this.below ? [...this.below.ignored(), ...this.losers] : this.losers;
  }

  expansionErrors(): ExpansionError[] {
    const errors = this.below?.expansionErrors().filter(({ name }) => !this.slots.has(name)) ?? [];
    for (const [name, { entry, value }] of this.slots) {
      const error = value?.includes('${') ? this.expand(value).error : undefined;
      if (entry && error) errors.push({ entry, name, cycle: error === 'cycle' });
    }
    return errors;
  }

  with(entries: readonly Entry[]): Settings {
    const slots = new Map<string, Slot>();
    const losers: IgnoredEntry[] = [];
    const layer = {
      get: (name: string) => slots.get(name) ?? this.slot(name),
      set: (name: string, slot: Slot) => slots.set(name, slot),
    };
    applyEntries(this.release, entries, layer, losers);
    const source = { file: entries[0]?.location.file ?? '-D', sites: [], entries, problems: [] };
    return new ResolvedSettings(this.release, [...this.sources, source], slots, losers, this);
  }

  private slot(name: string): Slot | undefined {
    return this.slots.get(name) ?? this.below?.slot(name);
  }

  private raw(name: string): string | undefined {
    return this.slot(name)?.value ?? defaultOf(name, this.release);
  }

  private expand(raw: string): Expansion {
    return expandVariables(raw, (name) => this.raw(currentName(name)), this.release);
  }

  /** Each reading is kept with whatever it depends on: the release, one entry, or all of these settings. */
  private reading(name: string): Reading {
    const slot = this.slot(name);
    if (slot?.reading) return slot.reading;
    if (slot?.value?.includes('${') === false) return (slot.reading = this.read(name));
    const readings = slot ? (this.ownReadings ??= new Map<string, Reading>()) : this.defaults;
    let reading = readings.get(name);
    if (!reading) readings.set(name, (reading = this.read(name)));
    return reading;
  }

  private read(name: string): Reading {
    const setting = this.resolve(name);
    if (!setting || setting.unknown) return { setting };
    return { setting, number: parseNumber(setting.value, propertyOf(name)?.type) };
  }

  private resolve(name: string): Setting | undefined {
    let value = this.raw(name);
    if (value === undefined) return undefined;
    const slot = this.slot(name);
    let unknown = slot?.entry?.templated === true;
    if (value.includes('${')) {
      const expansion = this.expand(value);
      value = expansion.value;
      const open = expansion.unresolved && decidingPart(name, value).includes('${');
      unknown ||= Boolean(expansion.error ?? open) || isTemplated(name, value);
    }
    const entry = this.isSet(name) ? slot?.entry : undefined;
    return {
      name,
      value,
      source: entry ? formatLocation(entry.location) : 'default',
      entry,
      unknown,
      locked: slot?.lock !== undefined && locksOutJobs(slot.lock, propertyOf(name)),
    };
  }
}
