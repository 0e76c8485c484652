// llama.cpp's own converter needs Python and PyTorch. One family of models needs far less.
import { closeSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from './script.mjs';

/** The files of a model's repository that the conversion reads. */
export const SOURCE_FILES = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];

/** Writes a SmolLM2 model, given as safetensors in a folder, in llama.cpp's GGUF format. */
export function convertToGguf(folder, target) {
  const [config, tokenizer, chat] = SOURCE_FILES.slice(0, 3).map((name) =>
    JSON.parse(readFileSync(join(folder, name), 'utf8')),
  );
  const facts = Object.entries({ ...shapeFacts(config), ...tokenFacts(config, tokenizer, chat) });
  const tensors = readTensors(join(folder, 'model.safetensors'), config);

  const header = [Buffer.from('GGUF'), u32(VERSION), u64(tensors.length), u64(facts.length)];
  for (const [key, value] of facts) header.push(text(key), value);
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    header.push(text(name), u32(shape.length), ...shape.toReversed().map(u64));
    header.push(u32(type), u64(offset));
    offset += data.length + padding(data).length;
  }
  const file = openSync(target, 'w');
  try {
    for (const block of [Buffer.concat(header), ...tensors.map(({ data }) => data)]) {
      writeFileSync(file, block);
      writeFileSync(file, padding(block));
    }
  } finally {
    closeSync(file);
  }
}

// These numbers are fixed by the format.
const VERSION = 3;
const ALIGNMENT_BYTES = 32;
const VALUE = { u32: 4, i32: 5, f32: 6, bool: 7, text: 8, list: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };

const TENSOR_NAMES = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  lm_head: 'output',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

function shapeFacts(config) {
  return {
    'general.architecture': textFact('llama'),
    'llama.block_count': countFact(config.num_hidden_layers),
    'llama.context_length': countFact(config.max_position_embeddings),
    'llama.embedding_length': countFact(config.hidden_size),
    'llama.feed_forward_length': countFact(config.intermediate_size),
    'llama.attention.head_count': countFact(config.num_attention_heads),
    'llama.attention.head_count_kv': countFact(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': realFact(config.rms_norm_eps),
    'llama.rope.freq_base': realFact(config.rope_theta),
  };
}

function tokenFacts(config, { model, added_tokens: added }, chat) {
  const tokens = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  const special = new Set(added.filter((it) => it.special).map((it) => it.id));
  const types = tokens.map((_, id) => u32(special.has(id) ? TOKEN.control : TOKEN.normal));
  const merges = model.merges.map((merge) => text([merge].flat().join(' ')));
  return {
    'tokenizer.ggml.model': textFact('gpt2'),
    'tokenizer.ggml.pre': textFact('smollm'),
    'tokenizer.ggml.tokens': listFact(VALUE.text, tokens.map(text)),
    'tokenizer.ggml.token_type': listFact(VALUE.i32, types),
    'tokenizer.ggml.merges': listFact(VALUE.text, merges),
    'tokenizer.ggml.bos_token_id': countFact(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': countFact(config.eos_token_id),
    'tokenizer.ggml.add_bos_token': Buffer.concat([u32(VALUE.bool), Buffer.of(0)]),
    'tokenizer.chat_template': textFact(chat.chat_template),
  };
}

function readTensors(path, config) {
  const dataStart = 8 + Number(readPart(path, 0, 8).readBigUInt64LE());
  const index = JSON.parse(readPart(path, 8, dataStart).toString());
  delete index.__metadata__;
  const heads = { q_proj: config.num_attention_heads, k_proj: config.num_key_value_heads };
  return Object.entries(index).map(([source, { dtype, shape, data_offsets: span }]) => {
    const [, layer, part] = /^(?:model\.layers\.(\d+))?.*?(\w+)\.weight$/.exec(source) ?? [];
    if (dtype !== 'BF16' || !TENSOR_NAMES[part]) {
      throw new SetupError(`The tensor ${source} (${dtype}) cannot be converted.`);
    }
    const name = `${layer ? `blk.${layer}.` : ''}${TENSOR_NAMES[part]}.weight`;
    const raw = readPart(path, dataStart + span[0], dataStart + span[1]);
    if (shape.length === 1) return { name, shape, type: TENSOR.f32, data: widen(raw) };
    const data = heads[part] ? interleave(raw, shape[0], heads[part]) : raw;
    return { name, shape, type: TENSOR.bf16, data };
  });
}

/** Node reads no file above 2 GB in one piece. */
function readPart(path, start, end) {
  const part = Buffer.alloc(end - start);
  const file = openSync(path, 'r');
  try {
    if (readSync(file, part, 0, part.length, start) === part.length) return part;
    throw new SetupError(`${path} is cut off.`);
  } finally {
    closeSync(file);
  }
}

/** A BF16 number is the upper half of a 32-bit one. */
function widen(raw) {
  const wide = Buffer.alloc(raw.length * 2);
  for (let at = 0; at < raw.length; at += 2) raw.copy(wide, at * 2 + 2, at, at + 2);
  return wide;
}

/** Transformers rotates each head's two halves against each other; llama.cpp, adjacent rows. */
function interleave(raw, rows, heads) {
  const rowBytes = raw.length / rows;
  const headRows = rows / heads;
  const ordered = Array.from({ length: rows }, (_, row) => {
    const within = row % headRows;
    const source = row - within + (within % 2) * (headRows / 2) + Math.floor(within / 2);
    return raw.subarray(source * rowBytes, (source + 1) * rowBytes);
  });
  return Buffer.concat(ordered);
}

const bytesOf = (numbers) => Buffer.from(numbers.buffer);
const u32 = (value) => bytesOf(Uint32Array.of(value));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padding = ({ length }) => Buffer.alloc(-length & (ALIGNMENT_BYTES - 1));

const countFact = (value) => Buffer.concat([u32(VALUE.u32), u32(value)]);
const realFact = (value) => Buffer.concat([u32(VALUE.f32), bytesOf(Float32Array.of(value))]);
const textFact = (value) => Buffer.concat([u32(VALUE.text), text(value)]);
const listFact = (type, items) =>
  Buffer.concat([u32(VALUE.list), u32(type), u64(items.length), Buffer.concat(items)]);
