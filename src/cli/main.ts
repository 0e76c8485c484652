import { CommanderError, Command } from 'commander';
import { BadInput } from '../contract/bad-input';
import { VERSION } from '../contract/version';
import { addEvalCommand } from './eval';
import { addExportCommand } from './export';
import { addModelCommand } from './model';
import { addReplayCommand } from './replay';
import { addSleepCommand } from './sleep';

/** Each adds its command to the program. */
const COMMANDS: ((program: Command) => void)[] = [
  addEvalCommand,
  addExportCommand,
  addModelCommand,
  addReplayCommand,
  addSleepCommand,
];

const program = new Command('lull')
  .description("Read and analyse Lull's logs.")
  .version(VERSION)
  .option('--json', 'print the result as one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();
for (const addCommand of COMMANDS) addCommand(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    // Commander has printed the cause.
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof BadInput || (error instanceof Error && 'syscall' in error)) {
    console.error(`lull: ${error.message}`);
    process.exitCode = 2;
  } else {
    throw error;
  }
});
