import * as z from 'zod';
import { Count, Share, Slug } from './vocabulary';

/** What the acceptance model knows of help before it is shown. Null is unknown. */
export const Offer = z.object({
  kind: Slug.describe('The kind of help.'),
  confidence: Share.nullable().describe("The skill's own confidence."),
  chars: Count.nullable().describe('Characters in its edit.'),
  lines: Count.nullable().describe('Lines in its edit.'),
  checked: z.boolean().nullable().describe('Whether a check passed.'),
  repeated: z.boolean().describe('Whether the same help was shown before and not taken.'),
});
export type Offer = z.infer<typeof Offer>;

/** One person's learned acceptance model. */
export const AcceptanceModel = z.object({
  accepted: z.number().describe('Offers accepted.'),
  total: z.number().describe('Offers answered.'),
});
export type AcceptanceModel = z.infer<typeof AcceptanceModel>;
