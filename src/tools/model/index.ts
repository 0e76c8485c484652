export { CHECK_TIMEOUT_MS, checkModel, type CheckResult } from './check';
export { MeteredModel, type Metering } from './metered-model';
export type { Failure, Model, ModelRequest, ModelResult, Reply } from './model';
export { listModels, openAiModel } from './openai-model';
export { editorModel, type AskEditor } from './editor-model';
export { estimateTokens, findOverflow, promptOf } from './prompt';
export { parseReply } from './reply';
export { usageInMemory, type UsageStore } from './usage';
