import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { folderWith } from './folder.js';

const BIN = resolve('bin/mr-tune.js');

export function mrTune(args: string[], input?: string, cwd?: string) {
  return spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: 'utf8', input });
}

/** A folder that holds these files, with the CLI to run in it. */
export function bareWorkspace(files: Record<string, string>) {
  const root = folderWith(files);
  const run = (args: string[], input?: string) => mrTune(args, input, root);
  return {
    root,
    run,
    json: (args: string[], input?: string) => JSON.parse(run([...args, '--json'], input).stdout),
    read: (name: string) => readFileSync(join(root, name), 'utf8'),
    write: (name: string, text: string) => writeFileSync(join(root, name), text),
  };
}

/** The same, with the examples too. */
export function workspace(files: Record<string, string> = {}) {
  const space = bareWorkspace(files);
  cpSync('fixtures/examples', space.root, { recursive: true, force: false });
  return space;
}
