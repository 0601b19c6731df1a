import { appendFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { printConstants } from './constants.js';
import { checkHistory, type HistoryOptions } from './history.js';
import { report } from './table.js';
import { type Batch, record } from './record.js';

const program = new Command('npm run hadoop --').description('Tests mr-tune against real Hadoop');

program
  .command('record')
  .description('record random runs on the local runner')
  .option('--hadoop <version>', 'the release', '3.4.2')
  .option('--seed <n>', 'names the jobs and their settings', Number, 1)
  .option('--jobs <n>', 'jobs to run, each under five or six configs', Number, 9)
  .requiredOption('--out <file>', 'the .jsonl file to write')
  .action((options: Batch & { out: string }) => {
    writeFileSync(options.out, '');
    for (const run of record(options)) appendFileSync(options.out, `${JSON.stringify(run)}\n`);
  });

program
  .command('history')
  .description('run jobs on a YARN mini cluster and read them back from its JobHistory server')
  .option('--hadoop <version>', 'the release', '3.4.2')
  .option('--out <folder>', 'keep the consoles, history files and REST replies in this new folder')
  .option('--stay <minutes>', 'leave the server up for this long', Number)
  .action(async (options: HistoryOptions) => report(await checkHistory(options)));

program
  .command('constants')
  .description("measure the time model's constants")
  .option('--hadoop <version>', 'the release', '3.4.2')
  .action((options: { hadoop: string }) => printConstants(options.hadoop));

await program.parseAsync();
