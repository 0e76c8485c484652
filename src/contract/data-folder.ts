/** Where the sessions' logs are, below a data folder. */
export const LOGS_FOLDER = 'logs';
