import { build } from 'esbuild';

// Only the rules about files read the list of all Hadoop's property names, and the page runs none of them.
const withoutNames = {
  name: 'without-names',
  setup(builder) {
    builder.onLoad({ filter: /names\.json$/ }, () => ({
      contents: '{ "namesBySiteAndType": {}, "aliasesByFirstAndLastRelease": {} }',
      loader: 'json',
    }));
  },
};

/** The script of `--format html`. */
export async function buildPage() {
  await build({
    entryPoints: ['src/report/html/browser.ts'],
    outfile: 'dist/page.js',
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    plugins: [withoutNames],
    logLevel: 'warning',
  });
}
