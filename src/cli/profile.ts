import type { Command } from 'commander';
import { loadConfig } from '../config/load.js';
import { parseRelease } from '../hadoop/release.js';
import { loadRunProfile, type RunTarget } from '../history/index.js';
import { jsonText } from '../report/json-text.js';
import { profileYaml } from '../report/profile-yaml.js';
import { GB } from '../text/units.js';
import type { Io } from './io.js';
import { addFormatOptions, repeatable } from './options.js';
import { readStandardInput } from './standard-input.js';
import { isUrl } from '../text/url.js';

/** A history that is larger can be given by its path, which is streamed. */
const LONGEST_INPUT = GB;

interface Options {
  ranWith?: string[];
  jobId?: string;
  hadoop?: string;
  format: 'yaml' | 'json';
}

async function targetOf(run: string, io: Io): Promise<RunTarget> {
  if (run === '-')
    return { bytes: await readStandardInput(io, LONGEST_INPUT), name: 'standard input' };
  return isUrl(run) ? { url: run } : { path: run };
}

export function define(command: Command, io: Io): void {
  command
    .summary('print a job profile made from a real run')
    .description('Print an editable job profile made from a real run, without its secrets.')
    .argument(
      '<run>',
      'a console log, a .jhist file, a JobHistory job URL, or - for standard input',
    )
    .addOption(repeatable('--ran-with <path>', 'the settings that the run had: a file or a folder'))
    .option('--job-id <id>', 'the job to read from a log that holds several')
    .option('--hadoop <version>', 'the Hadoop release, such as 2.6.0 or 3.4');
  addFormatOptions(command, ['yaml', 'json']).action(async (run: string, options: Options) => {
    const { jobId, format } = options;
    const hadoop = options.hadoop === undefined ? undefined : parseRelease(options.hadoop);
    const ranWith = options.ranWith?.flatMap((path) => loadConfig(path));
    const profile = await loadRunProfile(await targetOf(run, io), { jobId, hadoop, ranWith });
    io.stdout.write(format === 'json' ? jsonText(profile) : profileYaml(profile));
  });
}
