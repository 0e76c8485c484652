import type { Failure } from './model';

/** When a server that has failed may be asked again. It sets no timer. */
export class BackOff {
  private failures = 0;
  private wait: { fromMs: number; forMs: number; askedMs: number; cause: string } | undefined;

  /** The cause of the wait, while it lasts. */
  causeAt(nowMs: number): string | undefined {
    const { wait } = this;
    // A clock that was set back must not stretch the wait.
    return wait && nowMs >= wait.fromMs && nowMs < wait.fromMs + wait.forMs
      ? wait.cause
      : undefined;
  }

  failed({ status, cause, retryAfterMs = 0 }: Failure, nowMs: number): void {
    const running = this.causeAt(nowMs) === undefined ? undefined : this.wait;
    // Requests that were under way together fail as one.
    if (!running) this.failures += 1;
    const stillAskedMs = running ? running.fromMs + running.askedMs - nowMs : 0;
    const askedMs = Math.min(Math.max(retryAfterMs, stillAskedMs), MAX_ASKED_MS);
    const doubledMs = Math.min(FIRST_WAIT_MS * 2 ** (this.failures - 1), MAX_WAIT_MS);
    const ownMs = status === 'quota' || status === 'unauthorised' ? MAX_WAIT_MS : doubledMs;
    this.wait = { fromMs: nowMs, forMs: Math.max(ownMs, askedMs), askedMs, cause };
  }

  /** Whether the server counts as well again. A late answer to an older request ends no wait. */
  answered(nowMs: number): boolean {
    if (this.causeAt(nowMs) !== undefined) return false;
    this.failures = 0;
    this.wait = undefined;
    return true;
  }

  /** Drops all of the wait that the server did not ask for. */
  shorten(): void {
    if (this.wait) this.wait.forMs = this.wait.askedMs;
  }
}

/** About the time that a local server takes to load a model. */
const FIRST_WAIT_MS = 15_000;
/** A dead server costs four tries an hour. A spent quota or a wrong key starts here. */
const MAX_WAIT_MS = 15 * 60_000;
/** No limit on a rate lasts longer than a day. */
const MAX_ASKED_MS = 24 * 60 * 60_000;
