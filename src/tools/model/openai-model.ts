import * as z from 'zod';
import { BadInput } from '../../contract/bad-input';
import {
  DEFAULT_CONTEXT_TOKENS,
  type Endpoint,
  MAX_TIMEOUT_MS,
  type ModelSettings,
  type Tokens,
} from '../../contract/model';
import { notAnApi, readCompletion } from './completion';
import { bodyOf, newlyRefused, type Parameter } from './dialect';
import { serverOf } from './endpoint';
import { exchange, type Send } from './exchange';
import type { Model, ModelRequest, Reply } from './model';
import { findOverflow } from './prompt';

/** Help that takes longer is seldom still wanted. */
const DEFAULT_TIMEOUT_MS = 60_000;
/** A list takes no work, and somebody is waiting for it. */
const LIST_TIMEOUT_MS = 10_000;

/** A model behind an OpenAI-compatible server. Throws BadInput, and contacts nothing until asked. */
export function openAiModel(settings: ModelSettings): Model {
  const server = serverOf(settings);
  const { contextTokens = DEFAULT_CONTEXT_TOKENS, timeoutMs = DEFAULT_TIMEOUT_MS } = settings;
  const name = settings.name.trim();
  if (name === '') throw new BadInput("The model's name is empty.");
  if (!(contextTokens > 0)) throw new BadInput("The model's context must be above 0 tokens.");
  if (!(Number.isInteger(timeoutMs) && timeoutMs > 0 && timeoutMs <= MAX_TIMEOUT_MS)) {
    throw new BadInput(`The model's time limit must be from 1 to ${MAX_TIMEOUT_MS} whole ms.`);
  }
  let knownRefused: readonly Parameter[] = [];

  async function complete<Answer>(
    request: ModelRequest<Answer>,
    send: Send,
    refused: readonly Parameter[],
  ): Promise<Reply<Answer> & { tokens: Tokens | null }> {
    const body = bodyOf(name, request, refused);
    const answer = await send((client, options) => client.chat.completions.create(body, options));
    if ('body' in answer) {
      // Only a change that worked is kept.
      knownRefused = refused;
      return readCompletion(answer.body, request, server);
    }
    const { failure, rejection } = answer;
    // vLLM names the output cap when the prompt is too long, too.
    const named = failure.status === 'rejected' && rejection && newlyRefused(rejection, refused);
    return named ? complete(request, send, [...refused, named]) : { ...failure, tokens: null };
  }

  return {
    name,
    contextTokens,
    async ask(request) {
      const overflow = findOverflow(request, contextTokens);
      if (overflow) return { ...overflow, tokens: null, latencyMs: 0 };
      const startMs = performance.now();
      const reply = await exchange(server, { timeoutMs, signal: request.signal }, (send) =>
        complete(request, send, knownRefused),
      );
      return { ...reply, latencyMs: Math.round(performance.now() - startMs) };
    },
  };
}

// Ollama's list is null until a model is pulled.
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

/** The names of a server's models, sorted. */
export async function listModels(
  endpoint: Endpoint,
  { signal, timeoutMs = LIST_TIMEOUT_MS }: { signal?: AbortSignal; timeoutMs?: number } = {},
): Promise<Reply<string[]>> {
  const server = serverOf(endpoint);
  const answer = await exchange(server, { timeoutMs, signal }, (send) =>
    send((client, options) => client.models.list(options)),
  );
  if ('failure' in answer) return answer.failure;
  const list = ModelList.safeParse(answer.body);
  if (!list.success) return notAnApi(server);
  return { status: 'ok', value: [...new Set(list.data.data?.map((it) => it.id))].sort() };
}
