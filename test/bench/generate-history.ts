import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import avro from 'avsc';
import type { Draw } from './generate-inputs.js';

// Large histories are made from the events of a real one, so each task has a real task's weight.
const TEMPLATE = fileURLToPath(new URL('../../fixtures/yarn/skewed-sort', import.meta.url));
const CLUSTER = 1700000000000;

export type Encoding = 'json' | 'binary';

interface Counters {
  groups: { counts: { name: string; value: number }[] }[];
}
type Fields = Record<string, unknown>;
export interface HistoryEvent {
  type: string;
  event: Record<string, Fields>;
}

function templateFile(ending: string): Buffer {
  return readFileSync(
    join(
      TEMPLATE,
      readdirSync(TEMPLATE).find((name) => name.endsWith(ending))!,
    ),
  );
}

const recorded = templateFile('.jhist');
const schemaStart = recorded.indexOf('\n') + 1;
const eventsStart = recorded.indexOf('\n', schemaStart) + 1;
const SCHEMA = recorded.toString('utf8', schemaStart, eventsStart - 1);
const EVENT = avro.Type.forSchema(JSON.parse(SCHEMA), { wrapUnions: true });

/** The events of the recorded job, as avsc decodes them. */
export function recordedEvents(): HistoryEvent[] {
  const events = [];
  for (let offset = eventsStart; offset < recorded.length;) {
    const decoded = EVENT.decode(recorded, offset);
    events.push(decoded.value);
    offset = decoded.offset;
  }
  return events;
}

const TEMPLATES = recordedEvents();

export function fieldsOf({ event }: HistoryEvent): Fields {
  return Object.values(event)[0]!;
}

function make(type: string, changes: Fields, taskType?: string): HistoryEvent {
  const template = TEMPLATES.find(
    (each) => each.type === type && (!taskType || fieldsOf(each).taskType === taskType),
  )!;
  const [record] = Object.keys(template.event);
  return { type, event: { [record!]: { ...fieldsOf(template), ...changes } } };
}

function scaled(counters: unknown, factor: number): Counters {
  const source = counters as Counters;
  const groups = source.groups.map((group) => ({
    ...group,
    counts: group.counts.map((count) =>
      count.name.endsWith('_MAX') ? count : { ...count, value: Math.round(count.value * factor) },
    ),
  }));
  return { ...source, groups };
}

export interface JobShape {
  number: number;
  name: string;
  maps: number;
  reducers: number;
  finishTime?: number;
}

export function jobIdOf({ number }: JobShape): string {
  return `job_${CLUSTER}_${String(number).padStart(4, '0')}`;
}

function* taskEvents(
  jobid: string,
  kind: 'MAP' | 'REDUCE',
  index: number,
  startTime: number,
): Generator<HistoryEvent> {
  const taskid = `${jobid.replace('job', 'task')}_${kind[0]!.toLowerCase()}_${String(index).padStart(6, '0')}`;
  const attemptId = `${taskid.replace('task', 'attempt')}_0`;
  // Sizes spread evenly from half the template's to one and a half times.
  const size = 0.5 + ((index * 0.618034) % 1);
  const finishTime = startTime + Math.round(20_000 * size);
  const counters = scaled(fieldsOf(make(`${kind}_ATTEMPT_FINISHED`, {})).counters, size);
  const phases =
    kind === 'MAP'
      ? { mapFinishTime: finishTime }
      : { shuffleFinishTime: startTime + 5000, sortFinishTime: startTime + 6000 };
  yield make('TASK_STARTED', { taskid, startTime }, kind);
  yield make(`${kind}_ATTEMPT_STARTED`, { taskid, attemptId, startTime });
  yield make(`${kind}_ATTEMPT_FINISHED`, { taskid, attemptId, finishTime, counters, ...phases });
  yield make(
    'TASK_FINISHED',
    { taskid, finishTime, counters, successfulAttemptId: { string: attemptId } },
    kind,
  );
}

/** The job's totals are the template's, scaled by the number of maps. */
export function* jobEvents(shape: JobShape): Generator<HistoryEvent> {
  const { name, maps, reducers, finishTime = CLUSTER + 86_400_000 } = shape;
  const jobid = jobIdOf(shape);
  const submitTime = finishTime - 70_000 - 10 * maps;
  yield make('AM_STARTED', { startTime: submitTime });
  yield make('JOB_SUBMITTED', { jobid, jobName: name, submitTime });
  yield make('JOB_INITED', {
    jobid,
    launchTime: submitTime,
    totalMaps: maps,
    totalReduces: reducers,
  });
  for (let map = 0; map < maps; map++) yield* taskEvents(jobid, 'MAP', map, submitTime + 10 * map);
  for (let reducer = 0; reducer < reducers; reducer++)
    yield* taskEvents(jobid, 'REDUCE', reducer, finishTime - 35_000);
  const totals = fieldsOf(make('JOB_FINISHED', {}));
  const counters = ['totalCounters', 'mapCounters', 'reduceCounters'].map((field) => [
    field,
    scaled(totals[field], maps / Number(totals.finishedMaps)),
  ]);
  yield make('JOB_FINISHED', {
    jobid,
    finishTime,
    finishedMaps: maps,
    finishedReduces: reducers,
    ...Object.fromEntries(counters),
  });
}

export function* encodeHistory(
  events: Iterable<HistoryEvent>,
  encoding: Encoding,
): Generator<Buffer> {
  yield Buffer.from(`Avro-${encoding === 'json' ? 'Json' : 'Binary'}\n${SCHEMA}\n`);
  for (const event of events) {
    yield encoding === 'json' ? Buffer.from(`${JSON.stringify(event)}\n`) : EVENT.toBuffer(event);
  }
}

export function writeHistory(file: string, shape: JobShape, encoding: Encoding): void {
  const descriptor = openSync(file, 'w');
  for (const piece of encodeHistory(jobEvents(shape), encoding)) writeSync(descriptor, piece);
  closeSync(descriptor);
}

/** Writes a job and its conf where the history server would keep them, and returns the history's path. */
export function writeDoneJob(
  folder: string,
  shape: JobShape & { finishTime: number },
  encoding: Encoding = 'binary',
): string {
  const { number, name, maps, reducers, finishTime } = shape;
  const day = new Date(finishTime).toISOString().slice(0, 10).split('-');
  const directory = join(folder, ...day, String(Math.floor(number / 1000)).padStart(6, '0'));
  mkdirSync(directory, { recursive: true });
  const label = encodeURIComponent(name).replaceAll('-', '%2D').slice(0, 50);
  const file = join(
    directory,
    `${[jobIdOf(shape), finishTime - 70_000, 'etl', label, finishTime, maps, reducers, 'SUCCEEDED', 'default'].join('-')}.jhist`,
  );
  writeHistory(file, shape, encoding);
  writeFileSync(join(directory, `${jobIdOf(shape)}_conf.xml`), CONF);
  return file;
}

// The recorded job's reducers were starved on purpose; these have the usual heap.
const CONF = templateFile('_conf.xml').toString().replace('-Xmx96m', '-Xmx820m');

/** `jobs` small jobs, one a minute, that are repeats of `kinds` different ones. */
export function writeHistoryFolder(folder: string, jobs: number, kinds: number, draw: Draw): void {
  const shapes = Array.from({ length: kinds }, () => ({ maps: draw(2, 8), reducers: draw(1, 3) }));
  for (let number = 1; number <= jobs; number++) {
    const kind = number % kinds;
    const name = `report-${kind.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]!)}`;
    writeDoneJob(folder, {
      number,
      name,
      ...shapes[kind]!,
      finishTime: CLUSTER + number * 60_000,
    });
  }
}
