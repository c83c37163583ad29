import type * as Api from 'openai/resources/responses/responses'
import { isRecord } from '../../core/text.js'
import type { Backend } from '../script/backend.js'
import type { AiMessage, ProviderRequestOptions, ToolDefinition } from '../types.js'
import { given, parseArguments, systemMessages, toMessage, toRequest, withLeftOver } from './normal-form.js'
import { encodeEvents, encodeOutput, encodeResponse, responseId } from './openai-responses-reply.js'
import { chat, type Route } from './route.js'

export const openaiResponses: Route = {
  path: /\/responses$/,
  recognises: ({ body }) => (typeof body.model === 'string' && 'input' in body) || isStoredPrompt(body.prompt),
  end: /"response\.(?:completed|incomplete)"/,
  answer: chat<Api.ResponseCreateParams>({
    decode(body, _, backend) {
      const { model, instructions, input = [], tools, tool_choice: choice, ...sampling } = body
      const { temperature, top_p: topP, max_output_tokens: maxTokens, text, ...rest } = sampling
      const { format, ...textOptions } = text ?? {}
      const stored = storeOf(backend)
      const turns =
        typeof input === 'string' ? [toMessage('user', input)] : input.flatMap((at) => decodeItem(at, stored))
      const earlier = stored.get(body.previous_response_id ?? '') ?? []
      return toRequest(
        {
          model,
          messages: [...systemMessages(instructions), ...earlier, ...joinToolCalls(turns)],
          tools: tools?.map(decodeTool),
          toolChoice: decodeChoice(choice),
          responseSchema: format?.type === 'json_schema' ? format.schema : format?.type === 'json_object' ? {} : null,
          temperature,
          maxTokens,
          topP,
        },
        withLeftOver(rest, 'text', textOptions),
      )
    },
    remember(reply, request, body, backend) {
      const stored = storeOf(backend)
      for (const item of encodeOutput(reply, request)) stored.set(item.id!, decodeItem(item, stored))
      // Instructions do not carry over to the next response.
      const turns = request.messages.slice(body.instructions ? 1 : 0)
      stored.set(responseId(reply), [...turns, toMessage('assistant', reply.text, reply.toolCalls)])
    },
    plain: encodeResponse,
    events: encodeEvents,
  }),
}

/** The turns that OpenAI would have stored, by the id that `previous_response_id` or an `item_reference` gives. */
const stores = new WeakMap<Backend, Map<string, AiMessage[]>>()

function storeOf(backend: Backend): Map<string, AiMessage[]> {
  return stores.getOrInsertComputed(backend, () => new Map())
}

function isStoredPrompt(prompt: unknown): boolean {
  return isRecord(prompt) && String(prompt.id).startsWith('pmpt_')
}

function decodeItem(item: Api.ResponseInputItem, stored: Map<string, AiMessage[]>): AiMessage[] {
  if ('role' in item && 'content' in item) return [toMessage(item.role, item.content)]
  if (item.type === 'function_call' || item.type === 'custom_tool_call') {
    const input = item.type === 'function_call' ? parseArguments(item.arguments) : { input: item.input }
    return [toMessage('assistant', '', [{ id: item.call_id, name: item.name, arguments: input }])]
  }
  if ('call_id' in item && 'output' in item) return [toMessage('tool', item.output, [], item.call_id ?? undefined)]
  return ('id' in item && stored.get(item.id ?? '')) || []
}

/** This protocol sends an assistant's text and each of its tool calls as separate items. */
function joinToolCalls(turns: AiMessage[]): AiMessage[] {
  const joined: AiMessage[] = []
  for (const turn of turns) {
    const last = joined.at(-1)
    if (!turn.toolCalls || last?.role !== 'assistant') joined.push(turn)
    else joined[joined.length - 1] = { ...last, toolCalls: [...(last.toolCalls ?? []), ...turn.toolCalls] }
  }
  return joined
}

function decodeTool(tool: Api.Tool): ToolDefinition {
  const { name = tool.type, description, parameters } = tool as Partial<ToolDefinition>
  return given({ name, description, parameters })
}

function decodeChoice(choice: Api.ResponseCreateParams['tool_choice']): ProviderRequestOptions['toolChoice'] {
  if (!choice || typeof choice === 'string') return choice
  return choice.type === 'allowed_tools' ? choice.mode : { name: ('name' in choice && choice.name) || choice.type }
}
