import type { Memory } from '../contract/memory';
import type { Depth } from '../contract/vocabulary';
import type { HelpShape } from '../contract/work';
import { kindMemory } from './memory';
import { trustLevel } from './trust';

/** The record after which a delegation is offered. Five accepts take a new kind just past it. */
const OFFER_AFTER = { streak: 5, competence: 0.85 };

/**
 * The depth that the developer's rules give this help. The more careful rule wins, and a
 * delegation covers only a checked edit, all of whose files match its pattern.
 */
export function ruledDepth(memory: Memory, kind: string, help: HelpShape): Depth {
  const has = (depth: Depth, patterns: readonly string[]): boolean =>
    memory.rules.some(
      (it) => it.kind === kind && it.depth === depth && patterns.includes(it.pattern),
    );
  if (has('prepare', help.patternsOnAny)) return 'prepare';
  if (has('suggest', help.patternsOnAny)) return 'suggest';
  const executable = help.checked && help.files > 0;
  return executable && has('execute', help.patternsOnAll) ? 'execute' : 'suggest';
}

export function mayOfferDelegation(memory: Memory, kind: string, at: number): boolean {
  const { streak, offerDeclined, muted, trust } = kindMemory(memory, kind);
  return (
    streak >= OFFER_AFTER.streak &&
    trustLevel(trust, at).competence >= OFFER_AFTER.competence &&
    !offerDeclined &&
    !muted &&
    !memory.rules.some((rule) => rule.kind === kind)
  );
}
