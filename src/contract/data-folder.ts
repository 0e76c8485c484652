/** Where the sessions' logs are, below a data folder. */
export const LOGS_FOLDER = 'logs';

/** Modes that give nobody but the owner any access. Windows ignores them. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;
