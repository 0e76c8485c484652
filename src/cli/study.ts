import type { Command } from 'commander';

export function addStudyCommand(program: Command): void {
  program.command('study');
}
