import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const BIN = resolve('bin/mr-tune.js');

/** A folder that holds the examples and these files, with the CLI to run in it. */
export function workspace(files: Record<string, string> = {}) {
  const root = mkdtempSync(join(tmpdir(), 'mr-tune-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync('fixtures/examples', root, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  const run = (args: string[], input?: string) =>
    spawnSync(process.execPath, [BIN, ...args], { cwd: root, encoding: 'utf8', input });
  return {
    root,
    run,
    json: (args: string[], input?: string) => JSON.parse(run([...args, '--json'], input).stdout),
    read: (name: string) => readFileSync(join(root, name), 'utf8'),
  };
}
