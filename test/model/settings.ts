const { LULL_TEST_BASE_URL: baseUrl, LULL_TEST_MODEL: name, LULL_TEST_KEY: apiKey } = process.env;
if (!baseUrl)
  throw new Error('Run these tests with `npm run test:model`, which starts the server.');

/** The real server that these tests share. */
export const SETTINGS = { baseUrl, name, apiKey };
