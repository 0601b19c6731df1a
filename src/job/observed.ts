/** `count` successful tasks of about the same size. Figures are for one of them. */
export interface TaskGroup {
  count: number;
  /** A map's bytes read; a reducer's shuffle bytes. */
  inputBytes?: number;
  /** A map's output records; a reducer's input records. */
  records?: number;
  /** A map's output bytes. */
  outputBytes?: number;
  seconds?: number;
}

/** What a real run measured. Counters are sums over all tasks. */
export interface Observed {
  jobId?: string;
  outcome?: 'succeeds' | 'fails' | 'killed' | 'unknown';
  /** The error text of a failed run. */
  error?: string;
  /** What wrote the job. It decides which keys advice must use. */
  tool?: 'hive' | 'pig' | 'sqoop' | 'distcp' | 'streaming';
  /** The settings that the run had, by current name. */
  settings?: Record<string, string>;
  /** Those of `settings` that the job's code or command line set. */
  setByJob?: string[];
  maps?: number;
  reducers?: number;
  spilledRecords?: number;
  mapSpilledRecords?: number;
  reduceSpilledRecords?: number;
  materializedBytes?: number;
  combineInputRecords?: number;
  combineOutputRecords?: number;
  reduceInputRecords?: number;
  mapTaskMillis?: number;
  reduceTaskMillis?: number;
  cpuMillis?: number;
  wallSeconds?: number;
  /** From the first map's start to the last map's end. */
  mapPhaseSeconds?: number;
  /** From the last map's end to the job's end. */
  reduceTailSeconds?: number;
  /** The largest physical memory of one task, in bytes. */
  peakMapMemory?: number;
  peakReduceMemory?: number;
  /** Task by task, where the run tells: at most a few hundred groups, largest first. */
  mapTasks?: TaskGroup[];
  reduceTasks?: TaskGroup[];
}
