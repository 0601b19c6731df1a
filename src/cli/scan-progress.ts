import { formatCount } from '../text/units.js';
import type { Io } from './io.js';

const BAR = 20;
const REDRAW_MILLIS = 100;
const CLEAR_LINE = '\r\u001b[K';

export interface Progress {
  show(label: string, done: number, total: number): void;
  clear(): void;
}

/** One line on standard error, and only if that is a terminal. */
export function progressBar({ stderr, env }: Io): Progress {
  const visible = stderr.isTTY && env.TERM !== 'dumb';
  let drawnAt = -Infinity;
  return {
    show(label, done, total) {
      if (!visible || performance.now() - drawnAt < REDRAW_MILLIS) return;
      drawnAt = performance.now();
      const bar = '#'.repeat(Math.floor((BAR * done) / total)).padEnd(BAR, '.');
      const line = `${label} [${bar}] ${formatCount(done)}/${formatCount(total)}`;
      stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
    },
    clear() {
      if (visible) stderr.write(CLEAR_LINE);
    },
  };
}
