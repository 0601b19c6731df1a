// npm runs this on every install from source.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env, platform } = process;
const run = (command) => execSync(command, { stdio: 'inherit' });

// A global install skips the tools that the build needs.
if (!existsSync('node_modules/esbuild')) {
  run('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts');
}
run('npm run build');
run('node node_modules/typescript/bin/tsc -p tsconfig.types.json');

// From a git URL it also links the package to a temporary clone, and would unpack into that.
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === 'true') {
  const lib = platform === 'win32' ? '' : 'lib';
  const installed = join(env.npm_config_global_prefix, lib, 'node_modules', 'mr-tune');
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && realpathSync(installed) === realpathSync('.')) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
