import { KEY, TASK_KINDS, type TaskKind } from '../../hadoop/keys.js';
import { formatBytes, formatCount, MB } from '../../text/units.js';
import type { Diagnosis, Rule } from '../rule.js';
import { runsOnYarn } from '../scope.js';
import { advise, containerPair, onRun, PLURAL, type PastRun } from './support/past-run.js';
import { heapMb, LEAST_OFF_HEAP_MB, resize } from './support/resize.js';

/** Shares of the container: where the peak is too close, and where the cure puts it. */
const SHARE = { close: 0.9, cured: 0.8 };

export const containerNearlyFull: Rule = {
  name: 'container-nearly-full',
  docs: {
    summary: "A task's peak memory comes within a tenth of its container.",
    why: 'A little more input, or a collector that runs a little later, takes it over the limit, and YARN then kills the container.',
    example:
      '# A run with Peak Reduce Physical memory (bytes)=1040000000\nmapreduce.reduce.memory.mb=1024',
    fix: 'Ask for a larger container and keep the heap as it is.',
    silence: 'When the nodes do not enforce memory limits.',
  },
  check: onRun((run) => {
    const enforced =
      runsOnYarn(run) && run.settings.boolean(KEY.physicalCheck) && !run.before.boolean(KEY.uber);
    return enforced ? TASK_KINDS.map((kind) => judge(run, kind)) : [];
  }),
};

function judge(run: PastRun, kind: TaskKind): Diagnosis | undefined {
  const peak =
    ((kind === 'map' ? run.observed.peakMapMemory : run.observed.peakReduceMemory) ?? 0) / MB;
  if (peak === 0) return undefined;
  const { was, now } = containerPair(run, kind);
  const [heapBefore = peak, heap = heapBefore] = [heapMb(was), heapMb(now)];
  // A peak above the heap shows what the task holds outside it; a lower one says only that it fitted.
  const expected = peak > heapBefore ? heap + peak - heapBefore : Math.min(peak, heap);
  if (!now.grantedMb || expected < SHARE.close * now.grantedMb) return undefined;
  const outlook =
    heap === heapBefore
      ? ''
      : `; with the present heap that would be ${formatBytes(expected * MB)}`;
  return {
    severity: 'warning',
    outcome:
      expected > now.grantedMb && now.grantedMb - heap < (was.grantedMb ?? 0) - heapBefore
        ? 'at-risk'
        : undefined,
    message: `In the run the ${PLURAL[kind]} used up to ${formatBytes(peak * MB)}${outlook}. That is close to a kill in a container of ${formatCount(now.grantedMb)} MB.`,
    ...advise(
      run,
      resize(run, now, heap, Math.max(LEAST_OFF_HEAP_MB, expected / SHARE.cured - heap)),
    ),
  };
}
