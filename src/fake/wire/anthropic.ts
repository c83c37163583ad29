import type * as Api from '@anthropic-ai/sdk/resources/messages'
import { cut, hasText, type Reply, textChunks } from '../script/step.js'
import type { AiMessage, ProviderRequestOptions, ToolDefinition } from '../types.js'
import { given, SIGNATURE, systemMessages, toMessage, toRequest, withLeftOver } from './normal-form.js'
import { chat, type Route } from './route.js'

/** Older clients still send these fields. */
type Body = Api.MessageCreateParams & { temperature?: number; top_p?: number; output_format?: Api.JSONOutputFormat }

const STOP_REASONS = {
  stop: 'end_turn',
  tool_calls: 'tool_use',
  length: 'max_tokens',
  content_filter: 'refusal',
} as const

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
}

export const anthropicMessages: Route = {
  // The second form is Claude on Vertex AI.
  path: /\/messages$|\/anthropic\/models\/[^/]+:(?:streamR|r)awPredict$/,
  recognises: ({ body }) => Array.isArray(body.messages) && ('model' in body || 'anthropic_version' in body),
  end: /"message_stop"/,
  error: (status, message) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error'), message },
    request_id: 'req_fake',
  }),
  answer: chat<Body>({
    decode(body, { url }) {
      const { model, system, messages, tools, tool_choice: choice, output_config, output_format, ...sampling } = body
      const { temperature, top_p: topP, max_tokens: maxTokens, stop_sequences: stop, ...rest } = sampling
      const { format, ...outputOptions } = output_config ?? {}
      return toRequest(
        {
          model: model ?? /\/models\/([^/:]+)/.exec(url.pathname)?.[1],
          messages: [...systemMessages(system), ...messages.flatMap(decodeMessage)],
          tools: tools?.map(decodeTool),
          toolChoice:
            choice?.type === 'tool' ? { name: choice.name } : choice?.type === 'any' ? 'required' : choice?.type,
          responseSchema: (format ?? output_format)?.schema,
          temperature,
          maxTokens,
          topP,
          stop,
        },
        withLeftOver(rest, 'output_config', outputOptions),
      )
    },

    streams: ({ body, path }) => Boolean(body.stream) || path.includes(':stream'),

    plain: encodeMessage,

    *events(reply, request): Generator<Api.RawMessageStreamEvent> {
      const message = encodeMessage(reply, request)
      const { stop_reason, usage } = message
      yield {
        type: 'message_start',
        message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 0 } },
      }
      for (const [index, block] of message.content.entries()) {
        if (block.type === 'text') {
          yield { type: 'content_block_start', index, content_block: { ...block, text: '' } }
          for (const text of textChunks(reply)) {
            yield { type: 'content_block_delta', index, delta: { type: 'text_delta', text } }
          }
        } else if (block.type === 'thinking') {
          yield { type: 'content_block_start', index, content_block: { ...block, thinking: '', signature: '' } }
          for (const thinking of cut(block.thinking)) {
            yield { type: 'content_block_delta', index, delta: { type: 'thinking_delta', thinking } }
          }
          yield { type: 'content_block_delta', index, delta: { type: 'signature_delta', signature: SIGNATURE } }
        } else if (block.type === 'tool_use') {
          yield { type: 'content_block_start', index, content_block: { ...block, input: {} } }
          for (const partial_json of cut(JSON.stringify(block.input))) {
            yield { type: 'content_block_delta', index, delta: { type: 'input_json_delta', partial_json } }
          }
        }
        yield { type: 'content_block_stop', index }
      }
      yield {
        type: 'message_delta',
        delta: { stop_reason, stop_sequence: null, stop_details: null, container: null },
        usage,
      }
      yield { type: 'message_stop' }
    },
  }),
}

function decodeMessage({ role, content }: { role: string; content: string | Api.ContentBlockParam[] }): AiMessage[] {
  if (typeof content === 'string') return [toMessage(role, content)]
  const results = content
    .filter((block) => block.type === 'tool_result')
    .map((block) => toMessage('tool', block.content, [], block.tool_use_id))
  const toolCalls = content
    .filter((block) => block.type === 'tool_use')
    .map(({ id, name, input }) => ({ id, name, arguments: input as Record<string, unknown> }))
  const parts = content.filter(({ type }) => type !== 'tool_result' && type !== 'tool_use')
  return results.length === content.length ? results : [...results, toMessage(role, parts, toolCalls)]
}

function decodeTool(tool: Api.ToolUnion): ToolDefinition {
  const { name = tool.type!, description, input_schema } = tool as Partial<Api.Tool>
  return given<ToolDefinition>({ name, description, parameters: input_schema })
}

function encodeMessage(reply: Reply, { model }: ProviderRequestOptions): Api.Message {
  const content: Api.ContentBlock[] = []
  if (reply.reasoning) content.push({ type: 'thinking', thinking: reply.reasoning, signature: SIGNATURE })
  // The type has `citations: null`, which the API leaves out and AI SDK 5 and 6 refuse.
  if (hasText(reply)) content.push({ type: 'text', text: reply.text } as Api.TextBlock)
  for (const { id, name, arguments: input } of reply.toolCalls) {
    content.push({ type: 'tool_use', id, name, input, caller: { type: 'direct' } })
  }
  return {
    id: `msg_fake${reply.serial}`,
    type: 'message',
    role: 'assistant',
    model,
    content,
    stop_reason: STOP_REASONS[reply.finishReason],
    stop_sequence: null,
    stop_details: null,
    container: null,
    diagnostics: null,
    usage: {
      input_tokens: reply.usage.promptTokens,
      output_tokens: reply.usage.completionTokens,
      cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 0 },
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      output_tokens_details: null,
      server_tool_use: null,
      service_tier: 'standard',
      inference_geo: null,
      speed: null,
    },
  }
}
