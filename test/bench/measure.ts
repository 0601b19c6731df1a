import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

export interface Program {
  argv: string[];
  /** A file that is piped to standard input. */
  pipe?: string;
}

export interface Timing {
  ms: number;
  cpuMs: number;
  /** Only GNU time measures it. */
  peakMb?: number;
}

export const BARE_NODE: Program = { argv: [process.execPath, '-e', '0'] };

const GNU_TIME = '/usr/bin/time';
const HAS_GNU_TIME = process.platform === 'linux' && existsSync(GNU_TIME);
const ROUNDS = { least: 3, most: 21, seconds: 4 };

/** Extra certificates and options slow every Node process, which would flatter the ratios. */
export const ENV = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  NODE_OPTIONS: undefined,
  CI: undefined,
  GITHUB_ACTIONS: undefined,
};

/** Bash's `time` leaves out the cost of starting a process from this large one. */
function timeOnce({ argv, pipe }: Program, withMemory: boolean): Timing {
  const script = `TIMEFORMAT='%3R %3U %3S'; time ${pipe ? 'cat "$0" |' : ''} "$@"`;
  const wrapper = withMemory && HAS_GNU_TIME ? [GNU_TIME, '-f', 'peak %M'] : [];
  const { status, stderr, error } = spawnSync(
    'bash',
    ['-c', script, pipe ?? '', ...wrapper, ...argv],
    { env: { ...ENV, LC_NUMERIC: 'C' }, encoding: 'utf8', maxBuffer: 2 ** 29 },
  );
  if (error) throw error;
  if (status !== 0) throw new Error(`${argv.slice(0, 6).join(' ')} exited ${status}:\n${stderr}`);
  const [wall, user, system] = stderr.trimEnd().split('\n').at(-1)!.split(' ').map(Number);
  const peak = /^peak (\d+)$/m.exec(stderr)?.[1];
  return {
    ms: 1000 * wall!,
    cpuMs: 1000 * (user! + system!),
    peakMb: peak === undefined ? undefined : Number(peak) / 1024,
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** Runs the programs in turn, round after round, so that the machine's load falls on all alike. */
export function timeInTurn(programs: Program[]): Timing[] {
  const rounds: Timing[][] = [];
  const end = performance.now() + 1000 * ROUNDS.seconds;
  while (rounds.length < ROUNDS.least || (rounds.length < ROUNDS.most && performance.now() < end))
    rounds.push(programs.map((program) => timeOnce(program, rounds.length === 0)));
  return programs.map((_, index) => ({
    ms: median(rounds.map((round) => round[index]!.ms)),
    cpuMs: median(rounds.map((round) => round[index]!.cpuMs)),
    peakMb: rounds[0]![index]!.peakMb,
  }));
}
