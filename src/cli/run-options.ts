import { InvalidArgumentError, type Command } from 'commander';

export interface RunOptions {
  baseUrl?: string;
  model?: string;
  context?: number;
  prompts?: string;
  answers?: string;
  jobs?: number;
}

export function addRunOptions(command: Command): Command {
  return command
    .option('--base-url <url>', 'an OpenAI-compatible server; the key is read from LULL_API_KEY')
    .option('--model <name>', "the model's name on that server")
    .option('--context <tokens>', "the model's context (default: 4096)", wholeNumber)
    .option('--jobs <count>', 'requests under way at once (default: 1)', wholeNumber)
    .option('--prompts <DIR>', "prompt files to use in place of Lull's")
    .option('--answers <FILE>', "keep the model's answers here, and reuse those that it holds");
}

export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number above 0.');
}
