import { KEY } from '../../hadoop/keys.js';
import { allocationStepMb, type Container } from '../../model/containers.js';
import type { Diagnosis, Rule, RuleContext } from '../rule.js';
import { isKnown } from '../scope.js';
import { containersOf, isRequestKnown, NOUN, requestChange, requestKeys } from './containers.js';
import { mayHaveOneNode, MEMORY, nodeSize } from './limits.js';

export const noRoomBesideMaster: Rule = {
  name: 'no-room-beside-master',
  docs: {
    summary: 'A node cannot hold a task beside the ApplicationMaster.',
    why: 'The ApplicationMaster keeps its container until the job ends. On a cluster of one node, a task that does not fit in the rest is never started, and the job stays at 0% with no error.',
    example:
      '# mapred-site.xml\nmapreduce.framework.name=yarn\n# yarn-site.xml\nyarn.nodemanager.resource.memory-mb=2048',
    fix: 'Let the node offer more, or make the ApplicationMaster or the tasks smaller.',
    silence: 'When the cluster has several nodes.',
  },
  hides: ['master-share'],
  check(context) {
    const nodeMb = nodeSize(context, MEMORY);
    const [master, ...tasks] = containersOf(context);
    if (nodeMb === undefined || !master || !isRequestKnown(master, context)) return [];
    const sizeOf = ({ grantedMb, requestedMb }: Container): number =>
      (context.job || isKnown(context, KEY.minAllocation) ? grantedMb : requestedMb) ?? 0;
    const freeMb = nodeMb - Math.min(nodeMb, sizeOf(master));
    const stuck = tasks.filter((task) => sizeOf(task) > freeMb && isRequestKnown(task, context));
    const [first] = stuck;
    if (!first || (context.job?.cluster?.nodes ?? 1) > 1) return [];
    const fault = `The ApplicationMaster takes ${nodeMb - freeMb} MB of a node's ${nodeMb} MB, which leaves no room for the ${sizeOf(first)} MB of ${NOUN[first.kind]}.`;
    return [diagnose(fault, master, stuck, freeMb, context)];
  },
};

function diagnose(
  fault: string,
  master: Container,
  stuck: Container[],
  freeMb: number,
  context: RuleContext,
): Diagnosis {
  const { settings, job } = context;
  const likely = mayHaveOneNode(context);
  const certain = job?.cluster?.nodes === 1 && settings.boolean(KEY.uber) === false;
  const stepMb = allocationStepMb(settings) || 1;
  const fittingMb = Math.floor(freeMb / stepMb) * stepMb;
  const changes = stuck.flatMap((task) => Object.entries(requestChange(task, settings, fittingMb)));
  return {
    severity: certain ? 'error' : likely ? 'warning' : 'info',
    outcome: certain ? 'hangs' : likely ? 'at-risk' : undefined,
    message: `${fault} On a cluster of one node the job waits for ever.`,
    properties: [
      KEY.nodeMemory,
      ...stuck.flatMap(requestKeys),
      master.memoryKey,
      ...(settings.isSet(KEY.minAllocation) ? [KEY.minAllocation] : []),
    ],
    change:
      fittingMb > 0
        ? Object.fromEntries(changes)
        : { [KEY.nodeMemory]: String(sumOfGrants([master, largest(stuck)])) },
  };
}

function largest(containers: Container[]): Container {
  return containers.reduce((a, b) => ((b.grantedMb ?? 0) > (a.grantedMb ?? 0) ? b : a));
}

function sumOfGrants(containers: Container[]): number {
  return containers.reduce((sum, { grantedMb = 0 }) => sum + grantedMb, 0);
}
