import type { Card } from '../../contract/messages';
import type { PolicyName } from '../../contract/vocabulary';
import type { EngineOptions } from '../../engine/engine';
import type { World } from '../run/world';

/** An agent as the gym runs it. Every one works through the engine, and so leaves an ordinary log. */
export interface Contestant {
  /** Its name in reports, and the `condition` of its logs. */
  name: string;
  policy: PolicyName;
  isByModel(card: Card): boolean;
  equip(world: World, runsModelCode: boolean): Promise<Equipment>;
}

export interface Equipment extends Pick<EngineOptions, 'skills' | 'sleepTools'> {
  /** Is called once the engine is open. */
  begin: () => Promise<void>;
}
