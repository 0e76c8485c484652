import type { Command } from 'commander';
import { addContrastCommand } from './contrast';
import {
  addColumns,
  addTrialOptions,
  openShare,
  printWithNotes,
  trialRequest,
  type TrialOptions,
} from './effect-options';
import { addOffPolicyCommands } from './off-policy';
import { addPowerCommand } from './power';

export function addEffectCommands(program: Command): void {
  addEffectCommand(program);
  addOffPolicyCommands(program);
  addContrastCommand(program);
  addPowerCommand(program);
}

function addEffectCommand(program: Command): void {
  const effect = program
    .command('effect')
    .description('estimate the effect of treatment in a micro-randomised trial, by WCLS')
    .argument('<TABLE.csv>', 'one row for each decision point, as in the exported decisions.csv');
  addTrialOptions(effect)
    .option('--moderator <columns>', 'what the effect may depend on', addColumns)
    .option('--numerator <q>', 'the q of the weights (default: 0.5)', openShare)
    .action(async (path: string, options: TrialOptions & { numerator?: number }) => {
      const { describeEffect, estimateEffect } = await import('../analysis/estimators/effect');
      const { numerator } = options;
      const result = await estimateEffect({ ...trialRequest(path, options), numerator });
      printWithNotes(effect, result, describeEffect(result));
    });
}
