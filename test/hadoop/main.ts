import { appendFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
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

await program.parseAsync();
