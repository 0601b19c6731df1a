import { appendFileSync, writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { printConstants } from './constants.js';
import { checkCodecs, checkDefaults, checkHeaps } from './facts.js';
import { checkHistory, type HistoryOptions } from './history.js';
import { type Batch, recordLocal, recordOnYarn } from './record.js';
import { report } from './table.js';
import { checkYarn } from './yarn-facts.js';

const DEFAULT_RELEASE = '3.4.2';

const program = new Command('npm run hadoop --').description('Tests mr-tune against real Hadoop');

function command(name: string, description: string, ...options: Option[]): Command {
  const created = program.command(name, { isDefault: name === 'check' }).description(description);
  return options.reduce((result, option) => result.addOption(option), created);
}

const release = new Option('--hadoop <version>', 'the release').default(DEFAULT_RELEASE);
const seed = new Option('--seed <n>', 'names the jobs and settings').argParser(Number).default(1);
const yarn = new Option('--yarn', 'use a YARN mini cluster').default(false);
const jobs = (count: number): Option =>
  new Option('--jobs <n>', 'how many jobs').argParser(Number).default(count);

command('record', 'record random jobs under random settings', release, seed, jobs(9), yarn)
  .requiredOption('--out <file>', 'the .jsonl file to write')
  .action((options: Batch & { out: string; yarn: boolean }) => {
    writeFileSync(options.out, '');
    const record = options.yarn ? recordOnYarn : recordLocal;
    return record(options, (run) => appendFileSync(options.out, `${JSON.stringify(run)}\n`));
  });

command('history', 'run jobs on YARN and read them back from a JobHistory server', release)
  .option('--out <folder>', 'keep the consoles, history files and REST replies in this new folder')
  .option('--stay <minutes>', 'leave the server up for this long', Number)
  .action(async (options: HistoryOptions) => report(await checkHistory(options)));

command('constants', "measure the time model's constants", release).action((options: Batch) =>
  printConstants(options.hadoop),
);

command('facts', "check mr-tune's facts about a release and about JVMs", release, yarn)
  .option('--java <executables...>', 'the JVMs whose heaps to check', ['java'])
  .action(async (options: { hadoop: string; java: string[]; yarn: boolean }) => {
    const { hadoop } = options;
    report([
      ...checkDefaults(hadoop),
      ...checkCodecs(hadoop),
      ...options.java.flatMap((executable) => checkHeaps(hadoop, executable)),
      ...(options.yarn ? await checkYarn(hadoop) : []),
    ]);
  });

await program.parseAsync();
