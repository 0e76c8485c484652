import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../contract/bad-input';
import type { Unstamped } from '../contract/event-schema';
import type { EventOf } from '../contract/events';
import type { AsksEngine } from '../contract/messages';
import {
  type Endpoint,
  MAX_TIMEOUT_MS,
  type ModelChoice,
  type ModelSetup,
  type ModelState,
  type SentRequest,
} from '../contract/model';
import type { RewardModel } from '../contract/reward-model';
import { UsageFile } from '../log/usage-file';
import { loadRewardModel } from '../skills/next-task/reward';
import { CHECK_TIMEOUT_MS, checkModel, editorModel, listModels } from '../tools/model';
import { MeteredModel, openAiModel, type AskEditor, type Model } from '../tools/model';
import type { Clock } from './clock';

type Time = 'interaction' | 'sleep';
type Metered = Record<Time | 'judge', MeteredModel>;

/** The editor's first request waits for the developer's consent. */
const CONSENT_TIMEOUT_MS = 120_000;

export interface ModelsOptions {
  folder: string;
  salt: string;
  clock: Clock;
  askEditor: AskEditor;
  onCall: (call: Unstamped<EventOf<'model-call'>>) => void;
  /** The choice or its health has changed. */
  onChange: () => void;
}

/** The models that the developer chose. Until they choose, nothing here contacts anything. */
export class Models {
  private setup: ModelSetup | null = null;
  private metered: Metered | null = null;
  private reward: { model: RewardModel | null; fault?: string } = { model: null };
  private fault: string | null = null;
  private readonly usage: UsageFile;

  constructor(private readonly options: ModelsOptions) {
    this.usage = new UsageFile(options.folder);
  }

  get judge(): boolean {
    return this.setup?.judge ?? false;
  }

  get rewardModel(): RewardModel | null {
    return this.reward.model;
  }

  get state(): ModelState | null {
    if (!this.setup?.choice) return null;
    const { choice, dailyCaps } = this.setup;
    const model = this.metered?.interaction;
    const cause = this.fault ?? model?.obstacle()?.cause;
    return {
      name: choice.name,
      usedToday: model?.usedToday() ?? { calls: 0, tokens: 0 },
      dailyCaps,
      trouble: cause ? `The model cannot be used now. ${cause}` : this.sideTrouble,
    };
  }

  get lastRequest(): SentRequest | null {
    const sent = Object.values(this.metered ?? {}).flatMap((model) => model.lastRequest() ?? []);
    return sent.toSorted((a, b) => a.at - b.at).at(-1) ?? null;
  }

  usable(use: keyof Metered): Model | null {
    const model = this.metered?.[use];
    return model && !model.obstacle() ? model : null;
  }

  configure(setup: ModelSetup): void {
    const before = this.setup;
    if (isDeepStrictEqual(before, setup)) return;
    this.setup = setup;
    const { choice, sleepName, judgeChoice, rewardFile } = setup;
    if (rewardFile !== before?.rewardFile) this.loadReward(rewardFile);
    // A new cap must not make the models forget their answers and their back-off.
    if (
      !isDeepStrictEqual(
        [before?.choice, before?.sleepName, before?.judgeChoice],
        [choice, sleepName, judgeChoice],
      )
    ) {
      this.fault = null;
      this.metered = null;
      try {
        if (choice) this.metered = this.meterAll(choice, sleepName ?? choice.name, setup);
      } catch (error) {
        this.fault = messageOf(error);
      }
    }
    this.options.onChange();
  }

  retryNow(): void {
    this.metered?.interaction.retryNow();
    this.metered?.judge.retryNow();
  }

  async list(endpoint: Endpoint): Promise<AsksEngine['lull/listModels'][1]> {
    try {
      const reply = await listModels(endpoint);
      return reply.status === 'ok' ? { names: reply.value } : { cause: reply.cause };
    } catch (error) {
      return { cause: messageOf(error) };
    }
  }

  async check(choice: ModelChoice): Promise<AsksEngine['lull/checkModel'][1]> {
    const timeoutMs = choice.provider === 'vscode' ? CONSENT_TIMEOUT_MS : CHECK_TIMEOUT_MS;
    try {
      return await checkModel(this.connect({ ...choice, timeoutMs }));
    } catch (error) {
      return { cause: messageOf(error) };
    }
  }

  /** A fault that leaves the chosen model usable. */
  private get sideTrouble(): string | null {
    const cause = this.metered?.judge.obstacle()?.cause;
    return cause ? `The judge cannot be used now. ${cause}` : (this.reward.fault ?? null);
  }

  private loadReward(path: string | undefined): void {
    try {
      this.reward = { model: path === undefined ? null : loadRewardModel(path) };
    } catch (error) {
      this.reward = { model: null, fault: messageOf(error) };
    }
  }

  private meterAll(choice: ModelChoice, sleepName: string, setup: ModelSetup): Metered {
    const { clock, salt, onCall, onChange } = this.options;
    const meter = (time: Time, chosen: ModelChoice): MeteredModel =>
      new MeteredModel(this.connect(chosen), {
        now: () => clock.now().at,
        usage: this.usage,
        dailyCaps: () => (this.setup ?? setup).dailyCaps,
        salt,
        onHealth: (health) => {
          // A request to an earlier choice may end after the change.
          if (this.setup?.choice?.name !== choice.name || time === 'sleep') return;
          if (chosen === choice)
            this.fault = health.status === 'ok' || health.status === 'capped' ? null : health.cause;
          onChange();
        },
        onRecord: (record) => {
          const model = record.model.replace(/^\.|[^\w.:-]/g, '_').slice(0, 80);
          onCall({
            ...record,
            type: 'model-call',
            time,
            model,
            latencyMs: Math.round(record.latencyMs),
          });
        },
      });
    const interaction = meter('interaction', choice);
    return {
      interaction,
      judge: setup.judgeChoice ? meter('interaction', setup.judgeChoice) : interaction,
      sleep: meter('sleep', { ...choice, name: sleepName, timeoutMs: MAX_TIMEOUT_MS }),
    };
  }

  private connect(choice: ModelChoice): Model {
    return choice.provider === 'vscode'
      ? editorModel(choice, this.options.askEditor)
      : openAiModel(choice);
  }
}
