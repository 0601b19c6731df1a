import type { Settings } from '../config/types.js';
import { KEY } from '../hadoop/keys.js';
import type { Job } from '../job/job.js';
import { MB } from '../text/units.js';
import type { Resources, Tuning } from './tuning.js';

export interface Cluster {
  /** Infinite where nothing tells: every task then gets a container at once. */
  nodes: number;
  nodeMb: number;
  nodeVcores: number;
  /** Whether the user gave a node's memory, so that a larger container is known to fit. */
  nodeKnown: boolean;
}

/** What a NodeManager offers when it is told nothing. */
const DEFAULT_NODE = { mb: 8192, vcores: 8 };

/** A run that had at least this many waves of maps shows how many can run at once. */
const TELLING_WAVES = 1.5;

export function describeCluster(job: Job, settings: Settings, before: Tuning): Cluster {
  const given = (key: string): number | undefined => {
    const value = settings.get(key)?.entry?.recorded ? undefined : settings.number(key);
    return settings.isSet(key) && value !== undefined && value > 0 ? value : undefined;
  };
  const nodeMb =
    job.cluster?.memory === undefined ? given(KEY.nodeMemory) : job.cluster.memory / MB;
  const cluster = {
    nodes: job.cluster?.nodes ?? Infinity,
    nodeMb: nodeMb ?? DEFAULT_NODE.mb,
    nodeVcores: job.cluster?.vcores ?? given(KEY.nodeVcores) ?? DEFAULT_NODE.vcores,
    nodeKnown: nodeMb !== undefined,
  };
  const { mapTaskMillis, mapPhaseSeconds, maps = 0 } = job.observed ?? {};
  if (cluster.nodes === Infinity && mapTaskMillis && mapPhaseSeconds) {
    const atOnce = Math.max(1, Math.round(mapTaskMillis / 1000 / mapPhaseSeconds));
    const room = atOnce + before.am.grantedMb / before.map.grantedMb;
    if (maps >= TELLING_WAVES * atOnce) cluster.nodes = room / tasksPerNode(cluster, before.map);
  }
  return cluster;
}

/** YARN places by memory alone, but tasks beyond the cores add no speed. */
export function tasksPerNode(cluster: Cluster, task: Resources): number {
  const byMemory = Math.floor(cluster.nodeMb / task.grantedMb);
  return Math.max(1, Math.min(byMemory, Math.floor(cluster.nodeVcores / task.vcores)));
}

/** How many tasks of one kind run at once beside the ApplicationMaster. */
export function slots(cluster: Cluster, tuning: Tuning, task: Resources): number {
  if (tuning.local) return 1;
  const perNode = tasksPerNode(cluster, task);
  const besideAm = Math.max(0, Math.floor((cluster.nodeMb - tuning.am.grantedMb) / task.grantedMb));
  const all = Math.round(cluster.nodes * perNode) - Math.max(0, perNode - besideAm);
  return Math.max(1, Math.min(all, task.runningLimit || Infinity));
}
