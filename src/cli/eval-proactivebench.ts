import type { Command } from 'commander';

export function addProactiveBench(program: Command): void {
  program.command('proactivebench');
}
