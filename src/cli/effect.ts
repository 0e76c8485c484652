import type { Command } from 'commander';
import { addColumns, addTrialOptions, trialRequest, type TrialOptions } from './effect-options';
import { openShare } from './option-values';
import { printWithNotes } from './print';

export function addEffectCommand(program: Command): void {
  const effect = program
    .command('effect')
    .description('estimate the effect of showing help, from a micro-randomised trial')
    .argument('<TABLE.csv>', 'one row for each decision point, as in the exported decisions.csv');
  addTrialOptions(effect)
    .option('--moderator <columns>', 'what the effect may depend on', addColumns)
    .option('--numerator <q>', 'the chance on which treatment is centred (default: 0.5)', openShare)
    .action(async (path: string, options: TrialOptions & { numerator?: number }) => {
      const { describeEffect, estimateEffect } = await import('../analysis/estimators/effect');
      const { numerator } = options;
      const result = await estimateEffect({ ...trialRequest(path, options), numerator });
      printWithNotes(effect, result, describeEffect(result));
    });
}
