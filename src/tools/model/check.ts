import * as z from 'zod';
import type { ModelStatus } from '../../contract/model';
import type { Model } from './model';

/** Leaves a command time to start and to end within 30 s. */
export const CHECK_TIMEOUT_MS = 25_000;
/** The answer takes ten tokens. The rest is for a model that reasons first. */
const CHECK_OUTPUT_TOKENS = 1024;

export interface CheckResult {
  ok: boolean;
  /** Null if it is ok. */
  cause: string | null;
  status: ModelStatus;
  latencyMs: number;
}

/** Tests a model with one small structured request, which holds nothing of the workspace. */
export async function checkModel(model: Model, signal?: AbortSignal): Promise<CheckResult> {
  const result = await model.ask({
    system: 'This is a test of the connection.',
    user: 'Set "ok" to true.',
    schema: z.object({ ok: z.boolean() }),
    maxOutputTokens: Math.min(CHECK_OUTPUT_TOKENS, Math.floor(model.contextTokens / 2)),
    signal,
  });
  const { status, latencyMs } = result;
  return { ok: status === 'ok', cause: status === 'ok' ? null : result.cause, status, latencyMs };
}
