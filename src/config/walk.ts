import { existsSync, readdirSync, statSync, type Dirent } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { InputError } from '../text/input-error.js';
import { onFile, readTextFile } from './files.js';

export interface Folder {
  path: string;
  /** The names of its files, sorted. */
  files: string[];
  /** Why it could not be listed. */
  error?: InputError;
}

/** The patterns of one ignore file, and the path from its folder to the one being listed. */
interface IgnoreScope {
  patterns: Ignore;
  prefix: string;
}

const NEVER_SEARCHED = new Set(['.git', 'node_modules']);

function isFile(folder: string, entry: Dirent): boolean {
  if (!entry.isSymbolicLink()) return entry.isFile();
  try {
    return statSync(join(folder, entry.name)).isFile();
  } catch {
    return false;
  }
}

/** Links to files count as files. Links to folders are not followed, as git does not follow them. */
export function listFolder(path: string): { files: string[]; folders: string[] } {
  const entries = onFile(path, () => readdirSync(path, { withFileTypes: true }));
  const names = (wanted: (entry: Dirent) => boolean): string[] =>
    entries
      .filter(wanted)
      .map(({ name }) => name)
      .sort();
  return {
    files: names((entry) => isFile(path, entry)),
    folders: names((entry) => entry.isDirectory()),
  };
}

function scopeOf(file: string, prefix: string): IgnoreScope[] {
  try {
    return [
      {
        patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(readTextFile(file)),
        prefix,
      },
    ];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The ignore files between the repository's root and `folder`, outermost first. */
function scopesAbove(folder: string): IgnoreScope[] {
  const start = resolve(folder);
  const scopes: IgnoreScope[] = [];
  for (let above = start; ; above = dirname(above)) {
    const prefix = above === start ? '' : `${relative(above, start).replaceAll(sep, '/')}/`;
    if (above !== start) scopes.unshift(...scopeOf(join(above, '.gitignore'), prefix));
    if (existsSync(join(above, '.git'))) {
      scopes.unshift(...scopeOf(join(above, '.git', 'info', 'exclude'), prefix));
      // A folder that the user names is searched even if git ignores it.
      return scopes.filter((scope) => scope.prefix === '' || !scope.patterns.ignores(scope.prefix));
    }
    if (dirname(above) === above) return [];
  }
}

function isIgnored(scopes: readonly IgnoreScope[], name: string): boolean {
  for (const { patterns, prefix } of scopes.toReversed()) {
    const { ignored, unignored } = patterns.test(prefix + name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Every folder from `path` down, less what git ignores and what `skip` names. */
export function* walk(
  path: string,
  skip: (path: string) => boolean,
  outer = scopesAbove(path),
): Generator<Folder> {
  let listing;
  try {
    listing = listFolder(path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { path, files: [], error };
    return;
  }
  const own = listing.files.includes('.gitignore') ? scopeOf(join(path, '.gitignore'), '') : [];
  const scopes = [...outer, ...own];
  yield { path, files: listing.files.filter((name) => !isIgnored(scopes, name)) };
  for (const name of listing.folders) {
    const folder = join(path, name);
    if (NEVER_SEARCHED.has(name) || isIgnored(scopes, `${name}/`) || skip(folder)) continue;
    yield* walk(
      folder,
      skip,
      scopes.map(({ patterns, prefix }) => ({ patterns, prefix: `${prefix}${name}/` })),
    );
  }
}
