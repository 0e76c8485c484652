import type { Command } from 'commander';

export function addGymCommand(program: Command): void {
  program.command('gym');
}
