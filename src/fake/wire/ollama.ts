import { OLLAMA_PORT } from '../intercept/addresses.js'
import { cut, type Reply, textChunks } from '../script/step.js'
import type { AiMessage, ProviderRequestOptions, ToolDefinition } from '../types.js'
import { CREATED_AT, given, systemMessages, toMessage, toRequest } from './normal-form.js'
import { agentOf, type WireRequest } from './request.js'
import { json, ndjson } from './response.js'
import { chat, type Route } from './route.js'

interface Message {
  role: string
  content?: string
  images?: string[]
  tool_calls?: { id?: string; function: { name: string; arguments: Record<string, unknown> } }[]
  tool_name?: string
  tool_call_id?: string
}

interface Body extends Pick<Message, 'images'> {
  model: string
  messages?: Message[]
  system?: string
  prompt?: string
  tools?: { function: ToolDefinition }[]
  format?: string | Record<string, unknown>
  options?: { temperature?: number; top_p?: number; num_predict?: number; stop?: string[] }
}

/** Lays out a piece of a reply, which is all that Ollama's two kinds of prompt differ in. */
type Piece = (text: string, rest?: { thinking?: string; tool_calls?: Message['tool_calls'] }) => object

const FIELDS = new Set(
  [
    'model messages prompt input system suffix template context images tools format options stream raw think',
    'keep_alive truncate dimensions logprobs top_logprobs',
    // Ollama ignores these, so clients written after OpenAI's API send them and work.
    'temperature top_p top_k max_tokens max_output_tokens num_predict num_ctx seed stop tool_choice',
    'response_format frequency_penalty presence_penalty',
  ].flatMap((names) => names.split(' ')),
)

const error: Route['error'] = (_, message) => ({ error: message })

export function isFromOllamaClient(request: WireRequest): boolean {
  const { url } = request
  return url.port === OLLAMA_PORT || /ollama/i.test(`${url.hostname} ${agentOf(request)}`)
}

/** Web apps have an `/api/chat` of their own, with fields that Ollama lacks. */
function recognises(request: WireRequest): boolean {
  const { body } = request
  if (typeof body.model !== 'string') return false
  if (isFromOllamaClient(request)) return true
  const fields = Object.keys(body)
  return fields.length > 1 && fields.every((field) => FIELDS.has(field))
}

export const ollama: Route[] = [
  promptRoute(/\/api\/chat$/, (content, rest) => ({ message: { role: 'assistant', content, ...rest } })),
  promptRoute(/\/api\/generate$/, (response, rest) => ({ response, ...rest })),
  {
    path: /\/api\/embed(dings)?$/,
    recognises,
    error,
    async answer({ body }, { media }, [, single]) {
      const { model, prompt = '', input = prompt } = body as { model: string; prompt?: string; input?: string[] }
      const { embeddings } = await media.provider.embed({ model, input })
      return json(
        single
          ? { embedding: embeddings[0] }
          : { model, embeddings, total_duration: 0, load_duration: 0, prompt_eval_count: 0 },
      )
    },
  },
]

function promptRoute(path: RegExp, piece: Piece): Route {
  const head = (model: string): object => ({ model, created_at: CREATED_AT, done: false })
  const last = (reply: Reply, model: string): object => ({
    ...head(model),
    done: true,
    done_reason: reply.finishReason === 'length' ? 'length' : 'stop',
    total_duration: 0,
    load_duration: 0,
    prompt_eval_count: reply.usage.promptTokens,
    prompt_eval_duration: 0,
    eval_count: reply.usage.completionTokens,
    eval_duration: 0,
  })
  return {
    path,
    recognises,
    end: /"done": ?true/,
    error,
    answer: chat<Body>({
      decode,
      streams: ({ body }) => body.stream !== false,
      frame: ndjson,
      plain: (reply, { model }) => ({
        ...last(reply, model),
        ...piece(reply.text, { thinking: reply.reasoning, tool_calls: encodeCalls(reply) }),
      }),
      *events(reply, { model }) {
        for (const thinking of cut(reply.reasoning ?? '')) yield { ...head(model), ...piece('', { thinking }) }
        for (const text of textChunks(reply)) yield { ...head(model), ...piece(text) }
        if (reply.toolCalls.length > 0) yield { ...head(model), ...piece('', { tool_calls: encodeCalls(reply) }) }
        yield { ...last(reply, model), ...piece('') }
      },
    }),
  }
}

function decode(body: Body): ProviderRequestOptions {
  const { model, system, prompt, images, messages, tools, format, options, ...rest } = body
  const { temperature, top_p: topP, num_predict: maxTokens, stop, ...others } = options ?? {}
  const turns = messages ?? [{ role: 'user', content: prompt, images }]
  return toRequest(
    {
      model,
      messages: [...systemMessages(system), ...turns.map(decodeMessage)],
      tools: tools?.map(({ function: { name, description, parameters } }) => given({ name, description, parameters })),
      responseSchema: typeof format === 'object' ? format : format === 'json' ? {} : null,
      temperature,
      maxTokens,
      topP,
      stop,
    },
    { ...rest, ...others },
  )
}

/** Call ids are optional in this protocol, where the name then ties a result to its call. */
function decodeMessage({ role, content, images, tool_calls, tool_name, tool_call_id }: Message): AiMessage {
  const toolCalls = tool_calls?.map(({ function: { name, arguments: input }, id = name }) => ({
    id,
    name,
    arguments: input,
  }))
  const parts = [content ?? '', ...(images ?? []).map((image) => ({ image }))]
  return toMessage(role, parts, toolCalls, tool_call_id ?? tool_name)
}

function encodeCalls({ toolCalls }: Reply): Message['tool_calls'] {
  return toolCalls.length > 0 ? toolCalls.map(({ id, ...call }) => ({ id, function: call })) : undefined
}
