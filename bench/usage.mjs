import { Command } from 'commander';
import { loadProduct } from './product.mjs';

export const { count, numberThat, seed, wholeNumber } = await loadProduct('cli/option-values');

/** The command line of `bench/NAME.mjs`. Bad usage ends it with status 2, as it ends `lull`. */
export function benchCommand(name) {
  return new Command(`node bench/${name}.mjs`).exitOverride(({ exitCode }) =>
    process.exit(exitCode === 0 ? 0 : 2),
  );
}

/** For `catch`: ends the command with the message of the product's `BadInput`. */
export function refusing(command, { BadInput }) {
  return (error) => {
    if (!(error instanceof BadInput || error.syscall === 'open')) throw error;
    command.error(error.message);
  };
}
