import type { Settings } from '../config/types.js';
import { has } from '../hadoop/facts.js';
import { defaultJava, layOutHeap, type Heap } from '../hadoop/jvm-heap.js';
import { parseJvmOptions, type JvmOptions } from '../hadoop/jvm-options.js';
import { CONTAINER_KEY, KEY, type ContainerKind } from '../hadoop/keys.js';
import { MB, unitSize } from '../text/units.js';

/** One JVM and the container around it. A size is undefined where the settings do not decide it. */
export interface Container {
  kind: ContainerKind;
  /** The key that gives the request. */
  memoryKey: string;
  requestedMb?: number;
  /** The request as the scheduler rounds it. */
  grantedMb?: number;
  /** The key whose JVM options count: the task's own or `mapred.child.java.opts`. */
  optsKey: string;
  options: JvmOptions;
  heap?: Heap;
  /** Which of the two sizes was derived from the other. */
  inferred?: 'heap' | 'container';
}

/** What a task asks for when neither its container nor its heap is set. */
const FALLBACK_REQUEST_MB = 1024;
const FALLBACK_HEAP_RATIO = Math.fround(0.8);
const FAIR_SCHEDULER_STEP_MB = 1024;

const containersOf = new WeakMap<Settings, { java: number; container: Container }[]>();

/** Many rules ask for the same container, so each is worked out once. */
export function containerOf(
  settings: Settings,
  kind: ContainerKind,
  java = defaultJava(settings.release),
): Container {
  let known = containersOf.get(settings);
  if (!known) containersOf.set(settings, (known = []));
  let found = known.find((each) => each.container.kind === kind && each.java === java);
  if (!found) known.push((found = { java, container: sizeContainer(settings, kind, java) }));
  return found.container;
}

/** Mirrors `JobConf.getTaskJavaOpts` and `JobConf.getMemoryRequired`. */
function sizeContainer(settings: Settings, kind: ContainerKind, java: number): Container {
  const keys = CONTAINER_KEY[kind];
  const optsKey = kind === 'am' || settings.get(keys.opts) ? keys.opts : KEY.childOpts;
  const own = settings.get(optsKey);
  // A placeholder among the options hides the heap only if no -Xmx is spelt out beside it.
  const optsUnknown = own?.unknown === true && parseJvmOptions(own.value).maxHeap === undefined;
  const opts = `${settings.get(keys.adminOpts)?.value ?? ''} ${own?.value ?? ''}`;
  const options = parseJvmOptions(opts);
  const ratio = settings.number(KEY.heapRatio) ?? FALLBACK_HEAP_RATIO;

  let requestedMb = settings.number(keys.memory);
  let maxHeap = optsUnknown ? undefined : options.maxHeap;
  let inferred: Container['inferred'];
  if (kind !== 'am' && requestedMb !== undefined) {
    // Only Cloudera's 2.x builds take a request of 0, and they infer as Hadoop 3 does.
    const infers = has(settings.release, 'heapInference') || requestedMb === 0;
    if (infers && requestedMb <= 0) {
      inferred = 'container';
      if (optsUnknown) requestedMb = undefined;
      else if (maxHeap === undefined || maxHeap < MB) requestedMb = FALLBACK_REQUEST_MB;
      else requestedMb = Math.ceil(Math.fround(Math.floor(maxHeap / MB) / ratio));
    }
    if (infers && requestedMb !== undefined && !optsUnknown && !opts.includes('-Xmx')) {
      inferred = 'heap';
      const heapRatio = ratio >= 0 && ratio <= 1 ? ratio : FALLBACK_HEAP_RATIO;
      maxHeap = Math.ceil(Math.fround(requestedMb * heapRatio)) * MB;
    }
  }

  const resourceKey = has(settings.release, 'resourceTypes')
    ? keys.resourceMemory.find((key) => settings.isSet(key))
    : undefined;
  if (resourceKey) requestedMb = parseResourceMb(settings.text(resourceKey));

  return {
    kind,
    memoryKey: resourceKey ?? keys.memory,
    requestedMb,
    grantedMb: requestedMb === undefined ? undefined : grantedMb(settings, requestedMb),
    optsKey,
    options,
    heap: maxHeap === undefined ? undefined : layOutHeap(maxHeap, options, java),
    inferred,
  };
}

/** `ResourceUtils.parseResourceValue`: `Gi` is a power of 1024 and `G` of 1000; no unit means Mi. */
function parseResourceMb(text = ''): number | undefined {
  const match = /^(\d+) ?(?:([kKMGTP])(i?))?$/.exec(text.trim());
  if (!match) return undefined;
  const [, amount, letter = 'M', binary = 'i'] = match;
  const unit = binary ? unitSize(letter) : 1000 ** (Math.log2(unitSize(letter)) / 10);
  return Math.floor((Number(amount) * unit) / MB);
}

/** The multiple that the scheduler rounds requests up to. */
export function allocationStepMb(settings: Settings): number | undefined {
  if (!settings.text(KEY.scheduler)?.includes('FairScheduler'))
    return settings.number(KEY.minAllocation);
  return (
    parseResourceMb(settings.text(KEY.resourceStep)) ??
    settings.number(KEY.allocationStep) ??
    FAIR_SCHEDULER_STEP_MB
  );
}

/** Mirrors `DefaultResourceCalculator.normalize`. A request above the maximum is refused, not trimmed. */
export function grantedMb(settings: Settings, requestedMb: number): number | undefined {
  const minimum = settings.number(KEY.minAllocation);
  const step = allocationStepMb(settings);
  if (minimum === undefined || step === undefined || step <= 0) return undefined;
  const rounded = Math.ceil(Math.max(requestedMb, minimum) / step) * step;
  return Math.min(rounded, Math.max(requestedMb, settings.number(KEY.maxAllocation) ?? Infinity));
}
