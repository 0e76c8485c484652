export { type Proposal, proposeCommand } from './propose-command';
export { DEFAULT_RUN_LIMITS, runCommand } from './run-command';
export type { RunLimits, RunRequest, RunResult } from './run-command';
