import { run } from './program.js';

// `mr-tune … | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

void run(process.argv.slice(2), {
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
