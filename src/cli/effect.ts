import type { Command } from 'commander';

export function addEffectCommands(program: Command): void {
  program.command('effect');
}
