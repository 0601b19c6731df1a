import { Option, type Command } from 'commander';
import type { Severity } from '../rules/rule.js';

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser(collect);
}

export interface ConfigOptions {
  config?: string[];
  D?: string[];
  hadoop?: string;
}

export function addConfigOptions(command: Command): Command {
  return command
    .addOption(repeatable('-c, --config <path>', 'candidate settings: a file or a folder'))
    .addOption(repeatable('-D <key=value>', 'one candidate setting'))
    .option('--hadoop <version>', 'the Hadoop release, such as 2.6.0 or 3.4');
}

/** Adds `--format`, whose default is the first of `formats`, and `--json`. */
export function addFormatOptions(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(new Option('--format <name>', 'output format').choices(formats).default(formats[0]))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }));
}

export type FailOn = Severity | 'never';

const LEVELS: readonly FailOn[] = ['info', 'warning', 'error', 'never'];

export function addFailOnOption(command: Command): Command {
  const option = new Option('--fail-on <level>', 'the lowest severity that exits 1');
  return command.addOption(option.choices(LEVELS).default('error'));
}

export function exitCodeFor(findings: readonly { severity: Severity }[], failOn: FailOn): number {
  return findings.some(({ severity }) => LEVELS.indexOf(severity) >= LEVELS.indexOf(failOn))
    ? 1
    : 0;
}
