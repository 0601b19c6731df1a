import { has } from './facts.js';
import type { ContainerKind } from './keys.js';
import type { Release } from './release.js';

/** What a NodeManager reports as it kills a container. */
export function memoryKillText(release: Release, memory: 'physical' | 'virtual'): string {
  return has(release, 'rewordedYarnErrors')
    ? `Container … is running …B beyond the '${memory.toUpperCase()}' memory limit`
    : `Container … is running beyond ${memory} memory limits`;
}

/** What a request above the scheduler's maximum ends in. */
export function refusalText(release: Release, kind: ContainerKind, resource: string): string {
  if (kind !== 'am') {
    const subject = kind === 'map' ? 'MAP capability …' : 'REDUCE capability required is';
    return `${subject} more than the supported max container capability in the cluster`;
  }
  const what = resource === 'memory' ? 'memory' : 'virtual cores';
  return has(release, 'rewordedYarnErrors')
    ? 'Invalid resource request! Cannot allocate containers as requested resource is greater than maximum allowed allocation'
    : `Invalid resource request, requested ${what} < 0, or requested ${what} > max configured`;
}
