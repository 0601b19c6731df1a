import type { TaskKind } from '../../hadoop/keys.js';
import { jobFailure } from '../failure.js';
import { outcomeOf, type Failure, type Run } from '../run.js';

const ENDING =
  /(completed successfully|Job complete:|Job Finished in)|(?:failed with state|Job state ?:) ?(SUCCEEDED|FAILED|KILLED)|(Ended Job = \S{1,60} with errors|Job failed!|Job Failed:|Job not successful)|(Ended Job = )/gi;
const FAILED_ATTEMPT = /Task Id ?: ?attempt_\w{1,40}_([mr])_\d+_\d+, Status ?: ?FAILED/gi;
const JOB_ERROR =
  /failed with state \w+ due to:|Diagnostic Messages for this Task:|Job Failed:|LocalJobRunner[: -]{1,4}job_local\w+|Exception in thread "main"|Error Launching job ?:|Job Submission failed with exception/gi;
/** A task's own log, or its stack trace pasted alone. */
const BARE_ERROR =
  /Error running child ?:|Exception running child ?:|Container \[pid=|Error: (?:java\.|org\.|Java heap space|GC overhead)|java\.lang\.OutOfMemoryError|AttemptID:attempt_/;
const NEXT_MESSAGE =
  /(?:\d\d:\d\d:\d\d\S{0,5} |\] )(?:\[[^\]\n]{1,60}\] )?(?:INFO|WARN|ERROR)\b|\bINFO (?:mapreduce\.Job|mapred\.JobClient)|MapReduce Jobs Launched|FAILED: Execution Error/;
const ATTEMPTS_READ = 20;
const LONGEST_ERROR = 20_000;

/** The text from `start` up to the line of the client's next message. */
function messageAt(text: string, start: number): string {
  const rest = text.slice(start, start + LONGEST_ERROR);
  const message = rest.slice(0, NEXT_MESSAGE.exec(rest)?.index);
  const lastLine = message.lastIndexOf('\n');
  return message.length < rest.length && lastLine >= 0 ? message.slice(0, lastLine) : message;
}

/** The error of the last failed attempt of one kind. A client may fail to fetch some. */
function lastAttempt(
  text: string,
  failed: RegExpExecArray[],
  container: TaskKind,
): Failure | undefined {
  const ofKind = failed.filter(([, letter = '']) => container.startsWith(letter.toLowerCase()));
  const messages = ofKind
    .slice(-ATTEMPTS_READ)
    .map(({ 0: line, index }) => messageAt(text, index + line.length));
  const message = messages.findLast((each) => each.trim());
  return message ? { text: message, container } : undefined;
}

/** How the job ended and, if it or its attempts failed, why. */
export function readEnding(text: string, hasCounters: boolean): Pick<Run, 'outcome' | 'failure'> {
  let outcome: Run['outcome'] = 'unknown';
  for (const [, , state, failed] of text.matchAll(ENDING)) {
    if (state) outcome = outcomeOf(state);
    else if (failed) outcome = outcome === 'killed' ? outcome : 'fails';
    else if (outcome === 'unknown') outcome = 'succeeds';
  }

  const failed = [...text.matchAll(FAILED_ATTEMPT)];
  const attempts = {
    map: lastAttempt(text, failed, 'map'),
    reduce: lastAttempt(text, failed, 'reduce'),
  };
  const last = attempts.reduce ?? attempts.map;
  if (outcome === 'succeeds') return { outcome, failure: last };

  const [reported] = text.matchAll(JOB_ERROR);
  const bare = last ? undefined : BARE_ERROR.exec(text);
  let diagnostics = reported && messageAt(text, reported.index + reported[0].length);
  if (bare && !diagnostics?.includes(bare[0]))
    diagnostics = `${messageAt(text, bare.index)}\n${diagnostics ?? ''}`;
  if (outcome === 'unknown' && !hasCounters && diagnostics?.trim()) outcome = 'fails';
  // Counters are printed only once a job has ended, and a failed job says so beside them.
  if (outcome === 'unknown' && hasCounters) {
    return /LocalJobRunner/.test(reported?.[0] ?? '')
      ? { outcome: 'fails', failure: jobFailure(diagnostics, {}) }
      : { outcome: 'succeeds', failure: last };
  }
  // Hive names the failed task before its message.
  const task = /Task ID:\s{1,20}(task_\w{1,60})/.exec(text)?.[1] ?? '';
  return { outcome, failure: jobFailure(`${diagnostics ?? ''}\n${task}`, attempts) ?? last };
}
