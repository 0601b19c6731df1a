import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';
import { buildPage } from './build-page.js';

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // The Node build of yaml asks the environment at every token whether to print it.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  logLevel: 'warning',
};

await Promise.all([
  // One function expression, which bin/load.js compiles with its cache.
  build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.js',
    format: 'cjs',
    minify: true,
    supported: { 'dynamic-import': false },
    banner: { js: '(function (module, require, __filename, __dirname) {' },
    footer: { js: '})' },
  }),
  build({
    ...shared,
    entryPoints: ['src/index.ts'],
    outfile: 'dist/index.js',
    format: 'esm',
    banner: {
      js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
    },
  }),
  buildPage(),
]);
execFileSync(process.execPath, ['scripts/code-cache.js'], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
