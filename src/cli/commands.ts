import type { Command } from 'commander';
import type { Io } from './io.js';

interface CommandModule {
  define(command: Command, io: Io): void;
}

export const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  lint: () => import('./lint.js'),
  profile: () => import('./profile.js'),
  explain: () => import('./explain.js'),
};
