import * as z from 'zod';

/** One person's learned typing rhythm. */
export const Rhythm = z.object({
  pauses: z.number().describe('Pauses seen.'),
});
export type Rhythm = z.infer<typeof Rhythm>;
