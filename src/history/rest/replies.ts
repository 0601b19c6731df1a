import { isHadoopGroup, isRead, type Counters } from '../counters.js';

/** A list may be missing, null or, from some JSON writers, its only item. */
export type List<Item> = Item[] | Item | null | undefined;

export interface JobInfo {
  id: string;
  name?: string;
  user?: string;
  state?: string;
  submitTime?: number;
  startTime?: number;
  finishTime?: number;
  mapsTotal?: number;
  reducesTotal?: number;
  mapsCompleted?: number;
  uberized?: boolean;
  diagnostics?: string;
  avgShuffleTime?: number;
  avgReduceTime?: number;
  failedMapAttempts?: number;
  failedReduceAttempts?: number;
  killedMapAttempts?: number;
  killedReduceAttempts?: number;
}

export interface TaskInfo {
  id: string;
  type: string;
  state: string;
  startTime?: number;
  finishTime?: number;
  successfulAttempt?: string;
}

export interface CounterGroup {
  counterGroupName: string;
  counter?: List<{ name: string } & Partial<Record<CounterColumn, number>>>;
}

type CounterColumn = 'value' | 'totalCounterValue' | 'mapCounterValue' | 'reduceCounterValue';

export function itemsOf<Item>(list: List<Item>): Item[] {
  return (Array.isArray(list) ? list : [list]).filter((item): item is Item => Boolean(item));
}

export function countersIn(groups: List<CounterGroup>, column: CounterColumn): Counters {
  const counters: Counters = {};
  for (const group of itemsOf(groups)) {
    if (!isHadoopGroup(group.counterGroupName)) continue;
    for (const { name, [column]: value } of itemsOf(group.counter)) {
      if (isRead(name) && Number(value) >= 0) counters[name] = Number(value);
    }
  }
  return counters;
}
