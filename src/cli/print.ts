import type { Command } from 'commander';

/** Prints the result for a program with `--json`, and else for a person. */
export function printResult(command: Command, result: unknown, forPeople: string): void {
  const { json } = command.optsWithGlobals<{ json?: boolean }>();
  console.log(json ? JSON.stringify(result) : forPeople);
}

export function warn(message: string): void {
  console.error(`lull: ${message}`);
}
