import { run } from './program.js';

export function main(args: string[]): Promise<void> {
  // `mr-tune … | head` closes the pipe early, which is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  return run(args, {
    stdout: process.stdout,
    // Getters, because opening a stream that goes unused costs start-up time.
    get stderr() {
      return process.stderr;
    },
    get stdin() {
      return process.stdin;
    },
    env: process.env,
    // Not `process.exit`, which cuts piped output short.
    setExitCode: (code) => (process.exitCode = code),
  });
}
