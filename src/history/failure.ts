import type { TaskKind } from '../hadoop/keys.js';
import { maskSecrets } from '../text/secrets.js';
import type { Failure } from './run.js';

const REDUCE_SIGN = /_r_\d{1,7}|ReduceTask|ShuffleError|REDUCE capability/;
const MAP_SIGN = /_m_\d{1,7}|MapTask|MAP capability/;
const AM_SIGN = /AM Container|MRAppMaster|InvalidResourceRequest/;

function containerIn(text: string): Failure['container'] {
  const blamed = /Task failed \w{1,60}_([mr])_/.exec(text)?.[1];
  if (blamed) return blamed === 'm' ? 'map' : 'reduce';
  if (AM_SIGN.test(text)) return 'am';
  if (REDUCE_SIGN.test(text)) return 'reduce';
  return MAP_SIGN.test(text) ? 'map' : undefined;
}

/** A job's diagnostics often just name the task; the cause is then in its last failed attempt. */
export function jobFailure(
  diagnostics = '',
  lastAttempts: Partial<Record<TaskKind, Failure>>,
): Failure | undefined {
  const container = containerIn(diagnostics);
  if (
    container !== 'am' &&
    (!diagnostics.trim() ||
      /Task failed|as tasks failed|^\s*NA\s*$|Failed (?:Map|Reduce) Tasks/i.test(diagnostics))
  ) {
    const attempt = container ? lastAttempts[container] : (lastAttempts.reduce ?? lastAttempts.map);
    if (attempt) return attempt;
  }
  return diagnostics.trim() ? { text: diagnostics, container } : undefined;
}

/** Frames that tell Hadoop's own buffers from the job's code. */
const TELLING_FRAME =
  /MapOutputBuffer\.(?:init|<init>)|InMemoryMapOutput\.<init>|MergeManagerImpl\.\w+/;
const NOISE =
  /^(?:at |\.\.\. \d+ more|\|- |Dump of the process-tree|Container (?:killed on request|exited with a non-zero exit code 143)|Container killed by the ApplicationMaster|task_\w+$|-+$)/;
const LONGEST_TRACE = 100_000;
const MOST_LINES = 6;
const LONGEST_LINE = 400;

/** An error on one line: its causes, without the stack and the killed process's command line. */
export function summarizeError(text: string): string {
  // Masked first, while each line is whole.
  const lines = maskSecrets(text.slice(0, LONGEST_TRACE))
    .split(/[\n\t]| (?=at [\w$.]{1,200}[.(]|Caused by:|Dump of the process-tree|\|- )/)
    .map((line) =>
      line
        .replace(/\[\d{4}-[\d :.-]{10,20}\]/g, '')
        .replace(/^[\s,>]+/, '')
        .trim(),
    )
    .filter((line) => line && !NOISE.test(line));
  const distinct = [...new Set(lines)];
  // A launch failure gives its cause last, in the tail of the container's stderr.
  const kept =
    distinct.length > MOST_LINES
      ? [
          ...distinct.slice(0, 2),
          ...distinct
            .slice(2)
            .filter((line) => /Error|Exception|Invalid|Could not|beyond/.test(line))
            .slice(2 - MOST_LINES),
        ]
      : distinct;
  const frame = TELLING_FRAME.exec(text)?.[0];
  const summary = kept.map((line) => line.slice(0, LONGEST_LINE)).join(' ');
  return frame && !summary.includes(frame) ? `${summary} (in ${frame})` : summary;
}
