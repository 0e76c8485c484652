export { proposeCommand } from './propose-command';
export { DEFAULT_RUN_LIMITS, runCommand } from './run-command';
export type { RunLimits, RunResult } from './run-command';
