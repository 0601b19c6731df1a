import { CONTAINER_KEY, KEY } from '../../hadoop/keys.js';
import type { Rule } from '../rule.js';
import { neverStarted, runsOnYarn } from '../scope.js';
import { changes, onRun } from './support/past-run.js';

const ROOM_KEYS = [KEY.nodeMemory, CONTAINER_KEY.am.memory, CONTAINER_KEY.map.memory];

export const runNeverStarted: Rule = {
  name: 'run-never-started',
  docs: {
    summary: 'The record of the run ends before any task has done anything.',
    why: 'A job that stands still in state ACCEPTED, or at map 0%, is waiting for a container. YARN reports no error, however long that takes.',
    example: '# A log that ends at: Running job: job_1700000000000_0001',
    fix: "Check that a node is up and has room for the ApplicationMaster and a task. Give the cluster's site files with --ran-with, or lint them.",
    silence: 'When the log was only cut short: give all of it.',
  },
  check: onRun((run) => {
    if (!neverStarted(run.observed) || !runsOnYarn(run) || changes(run, ...ROOM_KEYS))
      return undefined;
    return {
      severity: 'warning',
      outcome: 'at-risk',
      message:
        "The log ends before any task has done anything. If the job is still waiting, YARN has no room for it: check that a node is up, and lint the cluster's site files.",
      properties: ROOM_KEYS,
    };
  }),
};
