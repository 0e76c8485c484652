import { availableParallelism, constants } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { BadInput } from '../contract/bad-input';
import type { ModelSettings, ModelStatus } from '../contract/model';
import { DEFAULT_AGENT_SETTINGS } from '../contract/settings';
import { PolicyName } from '../contract/vocabulary';
import type { Contestant } from '../gym/agents/contestant';
import { lull } from '../gym/agents/lull';
import { MODEL_ONLY, modelOnly } from '../gym/agents/model-only';
import { outsideAgent } from '../gym/agents/outside';
import { inParallel } from '../gym/proactivebench/in-parallel';
import { type GymPlan, runGym } from '../gym/run/run-gym';
import { tryScenario } from '../gym/run/try-scenario';
import { readScenarios } from '../gym/scenario/read';
import { tasksOf } from '../gym/scenario/schema';
import { describeGym } from '../gym/score/describe';
import { type ModelRole, ModelUser } from '../gym/sim/model-user';
import { readPersona } from '../gym/sim/persona-file';
import { USUAL_PERSONAS } from '../gym/sim/personas';
import { counted } from '../skills/source/wording';
import { checkModel, openAiModel } from '../tools/model';
import type { Prompts } from '../tools/prompts';
import { promptsFrom } from './long-run';
import type { RunOptions } from './run-options';
import { printResult, warn } from './print';

export interface GymOptions extends RunOptions {
  policy?: PolicyName[];
  agent?: string[];
  compare?: boolean;
  scenario?: string[];
  persona?: string[];
  seed: number;
  runs: number;
  out?: string;
  faults?: boolean;
  runModelCode?: boolean;
  judgeModel?: string;
  judgeBaseUrl?: string;
  judgeTasks?: boolean;
  userModel?: ModelRole;
  tick: number;
}

const SCENARIOS = join(__dirname, '..', 'scenarios');
const MOST_RUNS = 1000;

/** Simulated time stands still meanwhile, so an answer may take as long as the client allows. */
const MODEL_TIMEOUT_MS = 300_000;

/** A run mostly waits for git, and beyond this many the one thread that starts it is the limit. */
const JOBS = Math.min(6, availableParallelism() + 1);

/** With these the model never answers. Any other failure is part of its score. */
const HOPELESS: ModelStatus[] = ['unreachable', 'unauthorised', 'rejected', 'quota'];

export async function run(options: GymOptions, command: Command): Promise<void> {
  const { seed, runs, out } = options;
  if (runs > MOST_RUNS) throw new BadInput(`--runs can be ${MOST_RUNS} at most.`);
  const prompts = promptsFrom(options.prompts);
  const scenarios = await readScenarios(options.scenario ?? [], SCENARIOS);
  const personas = await Promise.all([...new Set(options.persona)].map(readPersona));
  const contestants = await contestantsOf(options, prompts);
  const models = await modelsOf(options, prompts);
  const result = await stoppable((abort) =>
    runGym({
      ...models,
      scenarios: scenarios.map(({ scenario }) => scenario),
      personas: personas.length > 0 ? personas : [...USUAL_PERSONAS],
      contestants,
      seeds: Array.from({ length: runs }, (_, index) => seed + index),
      runsModelCode: options.runModelCode,
      // A local server answers one request at a time, and the others' time would run out.
      jobs: options.jobs ?? ((models.model ?? models.judge) ? 1 : JOBS),
      out,
      abort,
      onRun: (done, total) => {
        if (done % Math.ceil(total / 10) === 0 && done < total) warn(`${done} of ${total} runs.`);
      },
    }),
  );
  if (!result) return;
  const kept = out === undefined ? '' : `\nThe logs and results are in ${out}.`;
  printResult(command, result, describeGym(result, options.faults ?? false) + kept);
}

export async function check(choices: string[], runs: boolean, command: Command): Promise<void> {
  const files = await readScenarios(choices, SCENARIOS);
  const tried = await stoppable((abort) =>
    inParallel(runs ? files : [], JOBS, (file) => tryScenario(file, abort)),
  );
  if (!tried) return;
  const scenarios = files.map(({ scenario }) => ({
    name: scenario.name,
    days: scenario.days.length,
    tasks: tasksOf(scenario).length,
    contest: scenario.contest !== undefined,
  }));
  const lines = scenarios.map(
    ({ name, days, tasks, contest }) =>
      `${name} is valid: ${counted(days, 'day')}, ${counted(tasks, 'task')}` +
      (contest ? '.' : ', and no contest, so it has no TA.'),
  );
  printResult(command, { ok: true, ran: runs, scenarios }, lines.join('\n'));
}

async function contestantsOf(options: GymOptions, prompts: Prompts): Promise<Contestant[]> {
  const { policy = [], agent = [], compare, model } = options;
  const tickMs = options.tick * 1000;
  const agents = new Set([...agent, ...(compare && model !== undefined ? [MODEL_ONLY] : [])]);
  const policies = new Set([...policy, ...(compare ? PolicyName.options : [])]);
  if (agents.size + policies.size === 0) policies.add(DEFAULT_AGENT_SETTINGS.policy);
  if (agents.has(MODEL_ONLY) && model === undefined) {
    throw new BadInput(`The agent ${MODEL_ONLY} needs --base-url and --model.`);
  }
  const others = await Promise.all(
    [...agents].map(async (it) =>
      it === MODEL_ONLY ? modelOnly(prompts, tickMs) : outsideAgent(it, tickMs),
    ),
  );
  const own = [...policies].map((it) => lull(it, prompts));
  // The first is the one that the others are compared with.
  return agent.length > 0 ? [...others, ...own] : [...own, ...others];
}

async function modelsOf(
  options: GymOptions,
  prompts: Prompts,
): Promise<Pick<GymPlan, 'model' | 'judge' | 'modelUser'>> {
  const { baseUrl, judgeModel, judgeBaseUrl, judgeTasks = false, userModel } = options;
  const { LULL_API_KEY: key, LULL_JUDGE_API_KEY: judgeKey } = process.env;
  const server = judgeBaseUrl ?? baseUrl;
  const wantsJudge = (judgeModel ?? judgeBaseUrl) !== undefined || judgeTasks;
  const wantsModel =
    (options.model ?? userModel ?? (wantsJudge ? undefined : baseUrl)) !== undefined;
  const modelHint = 'Name a model with both --base-url and --model.';
  const judgeHint = 'Name a judge with --judge-model, and --judge-base-url or --base-url.';

  async function reach(hint: string, ...given: (string | undefined)[]): Promise<ModelSettings> {
    const [name, url, apiKey] = given;
    if (!name || !url) throw new BadInput(hint);
    const limits = { contextTokens: options.context, timeoutMs: MODEL_TIMEOUT_MS };
    const settings = { name, baseUrl: url, apiKey, ...limits };
    const { status, cause } = await checkModel(openAiModel(settings));
    if (HOPELESS.includes(status)) throw new BadInput(`${name} cannot be used. ${cause ?? ''}`);
    return settings;
  }

  const model = wantsModel ? await reach(modelHint, options.model, baseUrl, key) : undefined;
  // One server's key must never go to another.
  const ownKey = judgeKey || (server === baseUrl ? key : undefined);
  const judge = wantsJudge && openAiModel(await reach(judgeHint, judgeModel, server, ownKey));
  return {
    model,
    judge: judge ? { model: () => judge, prompts, gradesTasks: judgeTasks } : undefined,
    modelUser: model && userModel && new ModelUser(openAiModel(model), prompts, userModel),
  };
}

/** On Ctrl+C the work gets to remove its scratch folders, and the result is undefined. */
async function stoppable<Result>(
  work: (abort: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const stop = new AbortController();
  const signals = ['SIGINT', 'SIGTERM'] as const;
  const onSignal = (signal: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[signal];
    stop.abort();
  };
  for (const signal of signals) process.once(signal, onSignal);
  try {
    return await work(stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    warn('Stopped.');
    return undefined;
  } finally {
    for (const signal of signals) process.off(signal, onSignal);
  }
}
