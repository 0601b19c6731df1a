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
export const DEFAULT_NODE = { mb: 8192, vcores: 8 };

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
  // A run with several waves of maps shows how many can run at once.
  if (cluster.nodes === Infinity && mapTaskMillis && mapPhaseSeconds) {
    const waves = Math.round((maps * mapPhaseSeconds * 1000) / mapTaskMillis);
    const atOnce = Math.ceil(maps / waves);
    const room = atOnce + before.am.grantedMb / before.map.grantedMb;
    const perNode = tasksPerNode(cluster, before.map);
    // The run does not show whether cores were to spare, so smaller containers promise no more at once.
    if (waves > 1)
      return {
        ...cluster,
        nodes: room / perNode,
        nodeVcores: job.cluster?.vcores ?? perNode * before.map.vcores,
      };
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
