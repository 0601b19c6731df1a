import type { TaskKind } from '../../hadoop/keys.js';
import { DISPLAY_NAMES, type Counters } from '../counters.js';

/** One printing of a job's or a task's counters. */
export interface CounterBlock {
  /** Where its last counter ends. */
  end: number;
  total: Counters;
  /** Only tables have these columns. */
  columns?: Record<TaskKind, Counters>;
}

/** Called with a counter whose value cannot be trusted. It must throw. */
export type Refuse = (reason: string, offset: number) => never;

const INTERNAL_NAMES = new Map(
  Object.entries(DISPLAY_NAMES).flatMap(([name, shown]) =>
    [name, ...shown].map((text) => [text.toLowerCase(), name] as const),
  ),
);

// Mail and web pages wrap lines, so any white space may stand between words.
const GAP = '\\s{1,40}';
const KNOWN_NAME = [...INTERNAL_NAMES.keys()]
  .join('|')
  .replace(/[()]/g, '\\$&')
  .replaceAll(' ', GAP);
const FILE_SYSTEM_NAME = `([a-z\\d]{1,20})(?:_BYTES_|:${GAP}Number${GAP}of${GAP}bytes${GAP})(read|written)`;
const NUMBER = `-?\\d(?:[\\w.,'’+]{0,40}\\w)?`;
const CELL = `["|;,\\s]{1,400}(${NUMBER})`;
const COUNTER = new RegExp(
  `(?<![\\w.])(?:${FILE_SYSTEM_NAME}|(${KNOWN_NAME}))` +
    `(?:["']?[ \\t]{0,40}[=:][ \\t"']{0,40}(${NUMBER}(?: \\d{3}(?![\\w/:.%-])){0,6})|${CELL}(?:${CELL}${CELL})?)`,
  'gi',
);
const WHOLE_NUMBER = /^(?:\d+|\d{1,3}(?:([.,'’_ ])\d{3})(?:\1\d{3})*|\d\d?(?:,\d\d)+,\d{3})$/;

/** Reads `name=value`, mrjob's `name: value` and the rows of a Map, Reduce, Total table. */
export function readCounterBlocks(text: string, refuse: Refuse): CounterBlock[] {
  const blocks: CounterBlock[] = [];
  let block: CounterBlock | undefined;
  for (const match of text.matchAll(COUNTER)) {
    const [row, scheme, direction, known = '', assigned, first, second, third] = match;
    const name =
      INTERNAL_NAMES.get(known.toLowerCase().replace(/\s+/g, ' ')) ??
      `${scheme}_BYTES_${direction}`.toUpperCase();
    // "Spilled records 2x" and "bytes read: 5" are prose; a table sets its cells further apart.
    if (!assigned && !third && !/[\t|;,]| {2}/.test(row)) continue;
    if (/^bytes\s+(?:read|written)$/.test(known.replace(/^B/, 'b')) && !third) continue;

    const parse = (value = ''): number => {
      const number = Number(value.replace(/\D/g, ''));
      if (WHOLE_NUMBER.test(value) && Number.isSafeInteger(number)) return number;
      return refuse(
        `the counter ${known || name} is "${value}", but Hadoop prints a whole number. Paste the counters as they were printed.`,
        match.index,
      );
    };
    if (!block || name in block.total) blocks.push((block = { end: 0, total: {} }));
    block.end = match.index + row.length;
    block.total[name] = parse(assigned ?? third ?? first);
    if (third) {
      block.columns ??= { map: {}, reduce: {} };
      block.columns.map[name] = parse(first);
      block.columns.reduce[name] = parse(second);
    }
  }
  return blocks;
}

/** Adds `later` to `block` if they agree, as when a wrapper prints the same counters again. */
export function absorb(block: CounterBlock, later: CounterBlock): boolean {
  const agree = Object.entries(later.total).every(
    ([name, value]) => (block.total[name] ?? value) === value,
  );
  if (!agree) return false;
  Object.assign(block.total, later.total);
  if (later.columns) {
    block.columns = {
      map: { ...block.columns?.map, ...later.columns.map },
      reduce: { ...block.columns?.reduce, ...later.columns.reduce },
    };
  }
  block.end = later.end;
  return true;
}
