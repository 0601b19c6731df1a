import type { Diagnosis, Rule, RuleContext } from '../rule.js';
import { runsOnYarn } from '../scope.js';
import { byDefault } from './containers.js';
import { knownNumber, nodeSize, RESOURCES, type Resource } from './limits.js';

export const nodeBelowMinimum: Rule = {
  name: 'node-below-minimum',
  docs: {
    summary: "A node offers less than the scheduler's smallest container.",
    why: 'The ResourceManager turns such a NodeManager away as it registers, and it shuts down. With no nodes left, every job stays ACCEPTED.',
    example: 'yarn.nodemanager.resource.memory-mb=768\nyarn.scheduler.minimum-allocation-mb=1024',
    fix: 'Lower the minimum allocation, or let the node offer more.',
    silence: 'When no NodeManager runs with these files.',
  },
  hides: [
    'run-never-started',
    'container-above-node',
    'no-room-beside-master',
    'master-share',
    'allocation-rounding',
  ],
  check: (context) =>
    runsOnYarn(context) ? RESOURCES.flatMap((resource) => judge(resource, context)) : [],
};

function judge(resource: Resource, context: RuleContext): Diagnosis[] {
  const { minimumKey, nodeKey, format } = resource;
  const minimum = knownNumber(context, minimumKey);
  const node = nodeSize(context, resource);
  if (minimum === undefined || node === undefined || node >= minimum) return [];
  return [
    {
      severity: 'error',
      outcome: 'hangs',
      message: `A node offers ${format(node)}, less than the minimum allocation of ${format(minimum)}${byDefault(context.settings, minimumKey)}. Its NodeManager is shut down, and jobs wait for a node.`,
      properties: [nodeKey, minimumKey],
      hadoopError: "NodeManager from … doesn't satisfy minimum allocations",
      change: { [nodeKey]: String(minimum) },
    },
  ];
}
