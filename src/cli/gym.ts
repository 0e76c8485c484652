import { InvalidArgumentError, Option, type Command } from 'commander';
import { PolicyName } from '../contract/vocabulary';
import { addFitCommand } from './gym-fit';
import type { GymOptions } from './gym-run';
import { wholeNumber } from './run-options';

export function addGymCommand(program: Command): void {
  const gym = program.command('gym').description('test a proactive agent over simulated days');
  gym
    .command('run')
    .description(
      "play scenarios for simulated users, and score the agent; it runs the scenarios' commands",
    )
    .option('--policy <NAME>', `${PolicyName.options.join(', ')} (default: adaptive)`, policies)
    .option('--agent <FILE>', 'a module with your own agent, or model-only', another)
    .option('--compare', "run all of Lull's policies, and with a model also model-only")
    .option('--scenario <NAME>', 'a name, a file or a folder (default: all ten)', another)
    .option('--persona <NAME>', 'a name or a file (default: reviewer, planner, operator)', another)
    .option('--seed <N>', 'the same seed gives the same run', seed, 1)
    .option('--runs <count>', 'repeat with the seeds that follow', wholeNumber, 1)
    .option('--out <DIR>', 'keep the logs and the results here')
    .option('--faults', 'list what went wrong in each run')
    .option('--base-url <url>', 'an OpenAI-compatible server; the key is read from LULL_API_KEY')
    .option('--model <name>', "the agents' model on that server")
    .option('--context <tokens>', "the models' context (default: 4096)", wholeNumber)
    .option('--run-model-code', "let a model's edits reach the project, and run with your rights")
    .option('--judge-model <name>', 'the model that gives TR-J')
    .option('--judge-base-url <url>', 'its server, if another; its key is in LULL_JUDGE_API_KEY')
    .option('--judge-tasks', "let it also grade each task's meaning and completion")
    .addOption(
      new Option('--user-model <role>', "let --model word or decide the user's replies").choices([
        'words',
        'decides',
      ]),
    )
    .option('--tick <seconds>', 'the longest time between two ticks of an --agent', wholeNumber, 60)
    .option('--prompts <DIR>', "prompt files to use in place of Lull's")
    .option('--jobs <count>', 'runs under way at once (default: by the cores)', wholeNumber)
    .action(async (options: GymOptions, command: Command) => {
      await (await import('./gym-run')).run(options, command);
    });
  gym
    .command('check')
    .description('validate scenarios, and play them with no agent; it runs their commands')
    .argument('[SCENARIOS...]', "names, files or folders (default: Lull's own)")
    .option('--no-run', 'check the files alone, and run nothing')
    .action(async (choices: string[], options: { run: boolean }, command: Command) => {
      await (await import('./gym-run')).check(choices, options.run, command);
    });
  addFitCommand(gym);
}

function another(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function policies(value: string, earlier: PolicyName[] = []): PolicyName[] {
  const names = PolicyName.array().safeParse(value.toLowerCase().split(/ *, */));
  if (names.success) return [...earlier, ...names.data];
  throw new InvalidArgumentError(`The policies are ${PolicyName.options.join(', ')}.`);
}

function seed(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}
