import * as z from 'zod';
import type { Tokens } from '../../contract/model';
import { Count } from '../../contract/vocabulary';
import type { Server } from './endpoint';
import { quote } from './failures';
import type { Failure, ModelRequest, Reply } from './model';
import { parseReply } from './reply';

/** Reads the body of a chat completion. The fields that hold reasoning are left alone. */
export function readCompletion<Answer>(
  body: unknown,
  request: ModelRequest<Answer>,
  server: Server,
): Reply<Answer> & { tokens: Tokens | null } {
  const parsed = Completion.safeParse(body);
  if (!parsed.success) return { ...notAnApi(server), tokens: null };
  const { choices, usage } = parsed.data;
  // No request has 0 tokens: a server that says so has not counted.
  const tokens = usage?.prompt_tokens
    ? { input: usage.prompt_tokens, output: usage.completion_tokens }
    : null;
  return { ...readChoice(choices[0] ?? {}, request, server), tokens };
}

export function notAnApi({ url }: Server): Failure {
  const cause = `${url.host} answered, but not as an OpenAI-compatible server does. Check the base URL.`;
  return { status: 'rejected', cause };
}

const Parts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((parts) => parts.map((it) => (it.type === 'text' ? (it.text ?? '') : '')).join(''));

const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: z
    .object({ content: z.union([z.string(), Parts]).nullish(), refusal: z.string().nullish() })
    .nullish(),
});

const Completion = z.object({
  choices: z.array(Choice),
  usage: z.object({ prompt_tokens: Count, completion_tokens: Count }).nullish().catch(null),
});

function readChoice<Answer>(
  { message, finish_reason: ending }: z.infer<typeof Choice>,
  { schema, maxOutputTokens }: ModelRequest<Answer>,
  server: Server,
): Reply<Answer> {
  if (message?.refusal) {
    return { status: 'refused', cause: `The model declined: ${quote(message.refusal, server)}.` };
  }
  if (ending === 'content_filter') {
    return { status: 'refused', cause: "The server's content filter stopped the answer." };
  }
  if (ending === 'length') {
    return {
      status: 'cut-off',
      cause: `The answer was cut off (the cap is ${maxOutputTokens} tokens).`,
    };
  }
  return parseReply(message?.content ?? '', schema);
}
