import type { Command } from 'commander';

/** Prints the result for a program with `--json`, and else for a person. */
export function printResult(command: Command, result: unknown, forPeople: string): void {
  const { json } = command.optsWithGlobals<{ json?: boolean }>();
  console.log(json ? JSON.stringify(result) : forPeople);
}

/** The notes go to standard error, so that they are seen with `--json` too. */
export function printWithNotes(command: Command, result: { notes: string[] }, text: string): void {
  for (const note of result.notes) warn(note);
  printResult(command, result, text);
}

export function warn(message: string): void {
  console.error(`lull: ${message}`);
}
