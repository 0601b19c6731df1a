import { codecCost } from '../hadoop/codecs.js';
import { MB } from '../text/units.js';
import { slots, tasksPerNode } from './cluster.js';
import { CPU_CACHE, NANOS, PAGE_CACHE, RECORD_COST_WITH_CODEC, SECONDS } from './costs.js';
import { total } from './groups.js';
import { RECORD_METADATA, type MapTask } from './map-task.js';
import type { MergePass } from './merger.js';
import type { ReduceTask } from './reduce-task.js';
import type { Resources, Tuning } from './tuning.js';
import { storedRatio, type Workload } from './workload.js';

/** One map's seconds, by phase. */
export interface MapTime {
  start: number;
  map: number;
  /** Allocating the buffer, sorting and writing the spills, less what overlaps with mapping. */
  spill: number;
  merge: number;
  seconds: number;
}

/** One reducer's seconds, by phase, without its wait for the maps. */
export interface ReduceTime {
  start: number;
  /** Fetching, and the merges that run beside it. */
  shuffle: number;
  /** The merges between the last fetch and the first `reduce()`. */
  merge: number;
  reduce: number;
}

/** Seconds for the things that tasks do, on this cluster under these settings. */
export interface Prices {
  start: number;
  /** For a nanosecond on the reference machine. */
  cpu: number;
  /** For a byte of the job's own input or output. */
  disk: number;
  /** For a record of map output. */
  writeRecord: number;
  readRecord: number;
  /** For a raw byte of it, with its compression. */
  write: number;
  read: number;
  decompress: number;
  /** For a raw byte of map output that is copied as it is stored. */
  fetch: number;
}

export function pricesFor(
  workload: Workload,
  tuning: Tuning,
  kind: 'map' | 'reduce',
  tasks: number,
): Prices {
  const { cluster, speed } = workload;
  const task: Resources = tuning[kind];
  const cpu = (kind === 'map' ? speed.mapMachine : speed.reduceMachine) / 1e9;
  // The tasks on a node share its disks. Of a cluster of unknown size the job fills as few nodes as it can.
  const atOnce = Math.min(tasks, slots(cluster, tuning, task));
  const sharing = Math.min(
    tasksPerNode(cluster, task),
    cluster.nodes === Infinity ? atOnce : atOnce / cluster.nodes,
  );
  const disk = Math.max(1, sharing) / speed.disk;
  const codec = tuning.codec === undefined ? undefined : codecCost(tuning.codec);
  const ratio = storedRatio(workload, tuning);
  const record = cpu * (codec ? RECORD_COST_WITH_CODEC : 1);
  // Files that the node's page cache holds are read back without the disk.
  const cached = (Math.max(1, sharing) * workload.volume.bytes) / tasks <= PAGE_CACHE;
  const decompress = cpu * (codec?.decompress ?? 0);
  return {
    start: tuning.local ? 0 : speed.taskStart,
    cpu,
    disk,
    writeRecord: record * NANOS.writeRecord,
    readRecord: record * NANOS.readRecord,
    write: ratio * (disk + cpu * NANOS.writeByte) + cpu * (codec?.compress ?? 0),
    read: ratio * ((cached ? 0 : disk) + cpu * NANOS.readByte) + decompress,
    fetch: ratio * (disk + cpu * NANOS.readByte),
    decompress,
  };
}

/** Picking the next of `records` out of `width` sorted runs. */
function mergeSeconds(records: number, width: number, prices: Prices): number {
  return records * prices.cpu * NANOS.mergeStep * Math.log2(Math.max(1, width));
}

/** Only files cost this: a map output in memory is read where it lies. */
function readSeconds(records: number, recordSize: number, prices: Prices): number {
  return records * (prices.readRecord + recordSize * prices.read);
}

function writeSeconds(records: number, recordSize: number, prices: Prices): number {
  return records * (prices.writeRecord + recordSize * prices.write);
}

function outputSeconds(records: number, bytes: number, prices: Prices): number {
  return (
    prices.cpu * (records * NANOS.outputRecord + bytes * NANOS.outputByte) + bytes * prices.disk
  );
}

function sortSeconds({ records, bytes, spills }: MapTask, prices: Prices): number {
  const beyondCache = Math.log2(
    Math.max(1, (bytes + records * RECORD_METADATA) / spills / CPU_CACHE),
  );
  const steps = Math.log2(Math.max(2, records / spills));
  return records * steps * prices.cpu * (NANOS.sortStep + NANOS.sortCacheMiss * beyondCache);
}

/** The seconds of one pass that reads `records` from disk and writes them back. */
export function passSeconds(
  records: number,
  recordSize: number,
  width: number,
  prices: Prices,
): number {
  return (
    readSeconds(records, recordSize, prices) +
    mergeSeconds(records, width, prices) +
    writeSeconds(records, recordSize, prices)
  );
}

export function mapTime(
  task: MapTask,
  workload: Workload,
  tuning: Tuning,
  prices: Prices,
): MapTime {
  const { records, spills, framedSize } = task;
  const { inputBytes } = workload.volume;
  const ownCode = inputBytes > 0 ? (workload.speed.mapCode * task.inputBytes) / inputBytes : 0;
  const output = tuning.reducers === 0 ? outputSeconds(records, task.bytes, prices) : 0;
  const map =
    ownCode +
    prices.cpu * (records * NANOS.mapRecord + task.inputBytes * NANOS.mapByte) +
    prices.disk * task.inputBytes +
    output;

  const writing = writeSeconds(task.spillRecords, framedSize, prices) + spills * SECONDS.file;
  const spilling = spills > 0 ? sortSeconds(task, prices) + writing : 0;
  // While a spill runs, the mapper fills what the soft limit left free. The last spill overlaps nothing.
  const freeShare = Math.min(1, (1 - tuning.spillPercent) / tuning.spillPercent);
  const overlap = spills > 1 ? (Math.min(map * freeShare, spilling) * (spills - 1)) / spills : 0;

  let merge = total(task.merge.intermediate, (pass) =>
    passSeconds(pass.size, framedSize, pass.width, prices),
  );
  if (spills > 1) {
    merge += passSeconds(task.spillRecords, framedSize, task.merge.lastWidth, prices);
    merge -= writeSeconds(task.spillRecords - task.outputRecords, framedSize, prices);
  }
  const allocating = tuning.reducers > 0 ? tuning.sortMb * MB * prices.cpu * NANOS.heapByte : 0;
  const spill = allocating + spilling - overlap;
  return { start: prices.start, map, spill, merge, seconds: prices.start + map + spill + merge };
}

/** `share` is this reducer's part of the job's output, and `recordSize` the bytes of a shuffled record. */
export function reduceTime(
  task: ReduceTask,
  share: number,
  recordSize: number,
  memoryLimit: number,
  workload: Workload,
  prices: Prices,
): ReduceTime {
  const diskPass = (pass: MergePass): number =>
    passSeconds(pass.size / recordSize, recordSize, pass.width, prices);
  const fromMemory = (bytes: number, width: number): number =>
    mergeSeconds(bytes / recordSize, width, prices) +
    writeSeconds(bytes / recordSize, recordSize, prices);

  const fetch =
    task.outputs * SECONDS.file +
    task.inputBytes * prices.fetch +
    Math.min(task.inputBytes - task.directBytes, memoryLimit) * prices.cpu * NANOS.heapByte +
    task.directBytes * prices.fetch +
    (task.inputBytes - task.directBytes) * prices.decompress;
  const background =
    total(task.memoryMerges, (pass) => fromMemory(pass.size, pass.width)) +
    total(task.diskMerges, diskPass);

  const outputSize = task.inputBytes / task.outputs;
  const reducedBytes = task.inputBytes - task.combinedAway;
  const records = reducedBytes / recordSize;
  const width = task.finalMerge.lastWidth + task.retainedBytes / outputSize;
  // Without a run, `reduce()` is taken to write one record for each key.
  const { observed, mapOutput } = workload.job;
  const outputRecords = Math.min(
    records,
    share * (observed?.reduceOutputRecords ?? mapOutput?.distinctKeys ?? Infinity),
  );
  const outputBytes = Math.min(
    outputRecords * recordSize,
    share * (observed?.bytesWritten ?? Infinity),
  );
  const trivialCode =
    prices.cpu * records * NANOS.reduceRecord + outputSeconds(outputRecords, outputBytes, prices);
  const reduce =
    readSeconds((reducedBytes - task.retainedBytes) / recordSize, recordSize, prices) +
    mergeSeconds(records, width, prices) +
    Math.max(0, trivialCode + share * workload.speed.reduceCode);
  return {
    start: prices.start,
    // The mergers have threads of their own.
    shuffle: Math.max(fetch, background),
    merge:
      fromMemory(task.flushedBytes, task.flushedBytes / outputSize) +
      total(task.finalMerge.intermediate, diskPass),
    reduce,
  };
}
