import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import type { Rejection } from './failures';
import type { ModelRequest } from './model';
import { promptOf, strictSchemaOf } from './prompt';

/** The parameters that some servers or models refuse. */
const REFUSABLE = {
  // OpenAI's reasoning models want `max_completion_tokens`, which Ollama ignores.
  max_tokens: /max_(?:completion_)?tokens/,
  temperature: /temperature/i,
  response_format: /response_format|json_schema/,
};
export type Parameter = keyof typeof REFUSABLE;

/** The request in the form that most servers take, less what this one has refused. */
export function bodyOf(
  model: string,
  request: ModelRequest<unknown>,
  refused: readonly Parameter[],
): ChatCompletionCreateParamsNonStreaming {
  const { system, user } = promptOf(request);
  const format = { name: 'answer', strict: true, schema: strictSchemaOf(request.schema) };
  const cap = refused.includes('max_tokens') ? 'max_completion_tokens' : 'max_tokens';
  return {
    model,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ],
    [cap]: request.maxOutputTokens,
    // Local servers' default is tuned for chat, and too loose for code.
    ...(!refused.includes('temperature') && { temperature: 0 }),
    ...(!refused.includes('response_format') && {
      response_format: { type: 'json_schema', json_schema: format },
    }),
  };
}

/** The parameter that a rejection names, unless it has been changed already. */
export function newlyRefused(
  { httpStatus, error }: Rejection,
  refused: readonly Parameter[],
): Parameter | undefined {
  if (httpStatus !== 400 && httpStatus !== 422) return undefined;
  return (Object.keys(REFUSABLE) as Parameter[]).find(
    (it) => !refused.includes(it) && REFUSABLE[it].test(`${error.param} ${error.message}`),
  );
}
