import { CommanderError, Command } from 'commander';
import { BadInput } from '../contract/bad-input';
import { VERSION } from '../contract/version';
import { addDoctorCommand } from './doctor';
import { addEffectCommands } from './effect';
import { addEvalCommand } from './eval';
import { addExportCommand } from './export';
import { addGymCommand } from './gym';
import { addModelCommand } from './model';
import { addReplayCommand } from './replay';
import { addReportCommand } from './report';
import { addSleepCommand } from './sleep';
import { addStudyCommand } from './study';
import { addTrainingCommands } from './training';
import { addUsiCommand } from './usi';

/** Each adds its command to the program. */
const COMMANDS: ((program: Command) => void)[] = [
  addStudyCommand,
  addExportCommand,
  addReportCommand,
  addEffectCommands,
  addReplayCommand,
  addEvalCommand,
  addGymCommand,
  addUsiCommand,
  addTrainingCommands,
  addModelCommand,
  addSleepCommand,
  addDoctorCommand,
];

const program = new Command('lull')
  .description('Run studies with Lull, analyse its logs and test proactive agents.')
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
