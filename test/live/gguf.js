// Converts a Llama-shaped model in bfloat16 safetensors to GGUF, so that the live test needs no Python.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [UINT32, INT32, FLOAT32, BOOL, STRING, ARRAY] = [4, 5, 6, 7, 8, 9]
const [F32, BF16] = [0, 30]
const ALIGNMENT = 32

const NAMES = {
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
}

const bytes = (array) => Buffer.from(array.buffer)
const u32 = (value) => bytes(Uint32Array.of(value))
const u64 = (value) => bytes(BigUint64Array.of(BigInt(value)))
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)])
const ENCODE = {
  [UINT32]: u32,
  [INT32]: u32,
  [FLOAT32]: (value) => bytes(Float32Array.of(value)),
  [BOOL]: (value) => Buffer.of(value),
  [STRING]: text,
}
const padding = (length) => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT)

export function convertToGguf(folder, target) {
  const [config, tokenizer, { chat_template }] = ['config', 'tokenizer', 'tokenizer_config'].map((name) =>
    JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')),
  )
  const tokens = Object.entries(tokenizer.model.vocab)
    .sort((a, b) => a[1] - b[1])
    .map(([token]) => token)
  const special = new Set(tokenizer.added_tokens.map(({ id }) => id))
  const fields = [
    ['general.architecture', STRING, 'llama'],
    ['llama.context_length', UINT32, config.max_position_embeddings],
    ['llama.embedding_length', UINT32, config.hidden_size],
    ['llama.block_count', UINT32, config.num_hidden_layers],
    ['llama.feed_forward_length', UINT32, config.intermediate_size],
    ['llama.attention.head_count', UINT32, config.num_attention_heads],
    ['llama.attention.head_count_kv', UINT32, config.num_key_value_heads],
    ['llama.attention.layer_norm_rms_epsilon', FLOAT32, config.rms_norm_eps],
    ['llama.rope.freq_base', FLOAT32, config.rope_theta],
    ['tokenizer.ggml.model', STRING, 'gpt2'],
    ['tokenizer.ggml.pre', STRING, 'smollm'],
    ['tokenizer.ggml.tokens', STRING, tokens],
    ['tokenizer.ggml.token_type', INT32, tokens.map((_, id) => (special.has(id) ? 3 : 1))],
    ['tokenizer.ggml.merges', STRING, tokenizer.model.merges.map((merge) => [merge].flat().join(' '))],
    ['tokenizer.ggml.bos_token_id', UINT32, config.bos_token_id],
    ['tokenizer.ggml.eos_token_id', UINT32, config.eos_token_id],
    ['tokenizer.ggml.add_bos_token', BOOL, 0],
    ['tokenizer.chat_template', STRING, chat_template],
  ].map(([key, type, value]) => {
    const parts = Array.isArray(value)
      ? [u32(ARRAY), u32(type), u64(value.length), ...value.map(ENCODE[type])]
      : [u32(type), ENCODE[type](value)]
    return Buffer.concat([text(key), ...parts])
  })

  const tensors = readTensors(folder, config)
  let offset = 0
  const index = tensors.flatMap(({ name, shape, type, data }) => {
    const entry = [text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset)]
    offset += data.length + padding(data.length).length
    return entry
  })
  const head = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(fields.length),
    ...fields,
    ...index,
  ])
  writeFileSync(
    target,
    Buffer.concat([head, ...tensors.map(({ data }) => data)].flatMap((part) => [part, padding(part.length)])),
  )
}

function readTensors(folder, config) {
  const file = readFileSync(join(folder, 'model.safetensors'))
  const start = 8 + Number(file.readBigUInt64LE())
  const { __metadata__, ...header } = JSON.parse(file.toString('utf8', 8, start))
  const heads = { q_proj: config.num_attention_heads, k_proj: config.num_key_value_heads }
  return Object.entries(header).map(
    ([
      source,
      {
        dtype,
        shape,
        data_offsets: [from, to],
      },
    ]) => {
      if (dtype !== 'BF16') throw new Error(`${source} is ${dtype}, not BF16.`)
      const [layer, part] = [/layers\.(\d+)/.exec(source)?.[1], source.split('.').at(-2)]
      const name = `${layer ? `blk.${layer}.` : ''}${NAMES[part]}.weight`
      const data = file.subarray(start + from, start + to)
      if (shape.length === 1)
        return {
          name,
          shape,
          type: F32,
          data: bytes(Uint32Array.from({ length: shape[0] }, (_, at) => data.readUInt16LE(at * 2) << 16)),
        }
      return { name, shape, type: BF16, data: heads[part] ? interleave(data, shape[0], heads[part]) : data }
    },
  )
}

/** llama.cpp rotates neighbouring rows of a head, where the original pairs its two halves. */
function interleave(data, rows, heads) {
  const [width, perHead] = [data.length / rows, rows / heads]
  return Buffer.concat(
    Array.from({ length: rows }, (_, row) => {
      const within = row % perHead
      const from = row - within + (within % 2) * (perHead / 2) + Math.floor(within / 2)
      return data.subarray(from * width, (from + 1) * width)
    }),
  )
}
