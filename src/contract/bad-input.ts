/** A fault in what the user gave. Its message names the cause, and is shown with no stack trace. */
export class BadInput extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
