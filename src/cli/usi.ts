import type { Command } from 'commander';

export function addUsiCommand(program: Command): void {
  program.command('usi');
}
