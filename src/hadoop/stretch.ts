import type { Release } from './release.js';

/** A result, and the ranks of the releases that give the same: `from` up to but not including `until`. */
export interface Stretch<Value> {
  value: Value;
  from: number;
  until: number;
}

/** The releases that would have answered every comparison of the running trace as its own did. */
const alike = { from: 0, until: Infinity };

/** The only comparison of releases, so that `trace` sees all that a result depends on. */
export function reached(release: Release, rank: number): boolean {
  if (release.rank >= rank) narrow(rank, alike.until);
  else narrow(alike.from, rank);
  return release.rank >= rank;
}

function narrow(from: number, until: number): void {
  if (from > alike.from) alike.from = from;
  if (until < alike.until) alike.until = until;
}

/** Runs a pure computation on one release, and tells on which others it need not run. */
export function trace<Input, Value>(
  compute: (input: Input) => Value,
  input: Input,
): Stretch<Value> {
  const { from, until } = alike;
  alike.from = 0;
  alike.until = Infinity;
  const stretch = { value: compute(input), from: alike.from, until: alike.until };
  narrow(from, until);
  return stretch;
}

/** One computation's results. A plain cache would hide its comparisons from the trace around it. */
export class ReleaseMemo<Input, Value> {
  private readonly known: Stretch<Value>[] = [];

  constructor(private readonly compute: (input: Input) => Value) {}

  /** `input` may differ between calls in its release alone. */
  on({ rank }: Release, input: Input): Value {
    for (const { value, from, until } of this.known) {
      if (rank < from || rank >= until) continue;
      narrow(from, until);
      return value;
    }
    const stretch = trace(this.compute, input);
    this.known.push(stretch);
    return stretch.value;
  }
}
