import type { Patch } from '../../contract/help';
import type { Checkers, Verdict } from './checkers';
import { recipeFor, type Sources } from './recipes';
import { DEFAULT_LIMITS, type Limits } from './server';
import { Supervisor } from './supervisor';

export type { Checkers, Comparison, Finding, Verdict } from './checkers';

export interface CheckersOptions extends Sources {
  /** Hears, in a sentence, that a checker could not start, crashed or hung. */
  onProblem: (message: string) => void;
  limits?: Partial<Limits>;
}

export function createCheckers(options: CheckersOptions): Checkers {
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const supervisors = new Map<string, Supervisor>();
  // One check at a time, so that checking never takes more than one core from the user.
  let queue: Promise<unknown> = Promise.resolve();
  let disposed = false;

  async function run(patches: readonly Patch[], abort: AbortSignal): Promise<Verdict> {
    abort.throwIfAborted();
    if (disposed) return unchecked('The checkers were shut down.');
    const [recipe, ...others] = patches.map((it) => recipeFor(it.uri, options, limits));
    if (recipe === undefined) return unchecked('There is no edit to check.');
    if (typeof recipe === 'string') return unchecked(recipe);
    if (others.some((it) => typeof it === 'string' || it.id !== recipe.id)) {
      return unchecked('No one checker covers all the files that this changes.');
    }
    const supervisor =
      supervisors.get(recipe.id) ??
      new Supervisor(recipe, options.workspace, limits, options.onProblem);
    supervisors.set(recipe.id, supervisor);
    return supervisor.check(patches, abort);
  }

  return {
    check(patches, abort) {
      const verdict = queue.then(() => run(patches, abort));
      queue = verdict.catch(() => undefined);
      // The caller is free at once, while the queue waits for the question in flight.
      return new Promise((resolve, reject) => {
        const onAbort = (): void => reject(abort.reason as Error);
        if (abort.aborted) onAbort();
        abort.addEventListener('abort', onAbort);
        void verdict
          .then(resolve, reject)
          .finally(() => abort.removeEventListener('abort', onAbort));
      });
    },
    dispose() {
      disposed = true;
      for (const supervisor of supervisors.values()) supervisor.dispose();
    },
  };
}

function unchecked(cause: string): Verdict {
  return { status: 'unchecked', cause };
}
