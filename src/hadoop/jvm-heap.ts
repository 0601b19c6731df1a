import { KB, MB } from '../text/units.js';
import { has } from './facts.js';
import type { Collector, JvmOptions } from './jvm-options.js';
import type { Release } from './release.js';

export interface Heap {
  /** `-Xmx`, in bytes. */
  max: number;
  collector: Collector;
  /** `Runtime.maxMemory()`: the heap less one survivor space. */
  usable: number;
  /** What Parallel may report instead, when the JVM starts a small heap at its full size. */
  usableAtMost: number;
  /** The largest space, which bounds one array such as the sort buffer: usually the old generation. */
  largestSpace: number;
}

const HEAP_ALIGNMENT = 2 * MB;
/** The default initial heap is a 64th of the machine's memory; this is that of a 128 GB node. */
const LARGEST_INITIAL_HEAP = 2048 * MB;

export function defaultJava(release: Release): number {
  return has(release, 'needsJava17') ? 17 : 8;
}

function alignDown(bytes: number, unit: number): number {
  return Math.floor(bytes / unit) * unit;
}

/** How HotSpot divides a heap of `max` bytes on a server-class machine. */
export function layOutHeap(max: number, options: JvmOptions, java: number): Heap {
  const collector = options.collector ?? (java >= 9 ? 'G1' : 'Parallel');
  const aligned = Math.ceil(max / HEAP_ALIGNMENT) * HEAP_ALIGNMENT;
  if (collector !== 'Serial' && collector !== 'Parallel' && collector !== 'CMS') {
    return { max, collector, usable: aligned, usableAtMost: aligned, largestSpace: aligned };
  }
  const unit = collector === 'Parallel' ? 512 * KB : 64 * KB;
  const wantedYoung = options.youngSize ?? aligned / ((options.newRatio ?? 2) + 1);
  const young = alignDown(Math.min(wantedYoung, Math.max(0, aligned - unit)), unit);
  const survivor = alignDown(young / survivorDivisor(collector, options, max), unit);
  const largestSpace = Math.max(aligned - young, young - 2 * survivor);
  const mayStartFull = options.initialHeap === undefined && max <= LARGEST_INITIAL_HEAP;
  const started = mayStartFull ? { ...options, initialHeap: max } : options;
  const leastSurvivor = alignDown(young / survivorDivisor(collector, started, max), unit);
  return {
    max,
    collector,
    usable: aligned - survivor,
    usableAtMost: aligned - leastSurvivor,
    largestSpace,
  };
}

function survivorDivisor(collector: Collector, options: JvmOptions, max: number): number {
  if (options.survivorRatio !== undefined) return options.survivorRatio + 2;
  if (collector !== 'Parallel') return 10;
  // Parallel allows for survivors grown to a third of the young generation, unless the heap starts full size.
  return (options.initialHeap ?? 0) >= max ? 8 : 3;
}

const G1_REGIONS = 2048;

/**
 * The most heap that a byte takes in arrays of `least` to `most` bytes. G1 gives whole regions
 * to an array of half a region or more, so the worst size is just past a region's end.
 */
export function arrayOverhead({ collector, max }: Heap, least: number, most: number): number {
  const region = Math.min(32 * MB, Math.max(MB, 2 ** Math.ceil(Math.log2(max / G1_REGIONS))));
  if (collector !== 'G1' || most < region / 2) return 1;
  const sizes = [
    Math.max(least, region / 2),
    Math.min(most, Math.max(1, Math.ceil(least / region)) * region),
  ];
  return Math.max(...sizes.map((bytes) => ((Math.floor(bytes / region) + 1) * region) / bytes));
}

/** Address space beside the heap: stacks, malloc arenas, the code cache and, from Java 8, 1 GB for classes. */
export function addressSpaceBesideHeap(java: number): number {
  return (java >= 8 ? 1536 : 512) * MB;
}

export const OUT_OF_HEAP = 'java.lang.OutOfMemoryError: Java heap space';
