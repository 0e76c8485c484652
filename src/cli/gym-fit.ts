import type { Command } from 'commander';

export function addFitCommand(gym: Command): void {
  gym.command('fit');
}
