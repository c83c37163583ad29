import type * as Api from 'openai/resources/chat/completions'
import type { CompletionUsage } from 'openai/resources/completions'
import { cut, hasText, type Reply, textChunks } from '../script/step.js'
import type { AiMessage, ProviderRequestOptions, ToolCall, ToolDefinition } from '../types.js'
import { CREATED, finishOf, given, parseArguments, toMessage, toRequest } from './normal-form.js'
import { isForMistral } from './request.js'
import { chat, type Route } from './route.js'

export const openaiChat: Route = {
  path: /\/chat\/completions$/,
  recognises: ({ body }) => Array.isArray(body.messages),
  end: /"finish_reason": ?"|^data: ?\[DONE]/m,
  answer: chat<Api.ChatCompletionCreateParams>({
    decode(body, { url }) {
      const { model, messages, tools, tool_choice: choice, response_format: format, stop, ...sampling } = body
      const { temperature, top_p: topP, max_tokens, max_completion_tokens, ...rest } = sampling
      return toRequest(
        {
          // Azure names the model in the path.
          model: model ?? /\/deployments\/([^/]+)/.exec(url.pathname)?.[1],
          messages: messages.map(decodeMessage),
          tools: tools?.map(decodeTool),
          toolChoice: typeof choice === 'object' ? choice && decodeChoice(choice) : decodeMode(choice),
          responseSchema:
            format?.type === 'json_schema' ? format.json_schema.schema : format?.type === 'json_object' ? {} : null,
          temperature,
          maxTokens: max_completion_tokens ?? max_tokens,
          topP,
          stop: typeof stop === 'string' ? [stop] : stop,
        },
        rest,
      )
    },

    plain(reply, { model }, { n }): Api.ChatCompletion {
      const message: Api.ChatCompletionMessage = {
        role: 'assistant',
        content: hasText(reply) && !reply.refused ? reply.text : null,
        refusal: reply.refused ? reply.text : null,
        ...encodeReasoning(reply.reasoning),
        annotations: [],
        ...(reply.toolCalls.length > 0 && { tool_calls: reply.toolCalls.map(encodeCall) }),
      }
      const choices = choicesOf(n, { message, logprobs: null, finish_reason: finishOf(reply) })
      return { object: 'chat.completion', choices, usage: encodeUsage(reply), ...head(reply, model) }
    },

    *events(reply, { model }, { n, stream_options }, request): Generator<Api.ChatCompletionChunk | string> {
      const base = { ...head(reply, model), object: 'chat.completion.chunk' } as const
      const chunk = (delta: Api.ChatCompletionChunk.Choice.Delta, finished = false): Api.ChatCompletionChunk => ({
        choices: choicesOf(n, { delta, logprobs: null, finish_reason: finished ? finishOf(reply) : null }),
        ...base,
      })
      yield chunk({ role: 'assistant', content: hasText(reply) && !reply.refused ? '' : null, refusal: null })
      for (const piece of cut(reply.reasoning ?? '')) yield chunk(encodeReasoning(piece))
      for (const text of textChunks(reply)) yield chunk(reply.refused ? { refusal: text } : { content: text })
      for (const [index, call] of reply.toolCalls.map(encodeCall).entries()) {
        const pieces = isForMistral(request) ? [call.function.arguments] : ['', ...cut(call.function.arguments)]
        yield chunk({ tool_calls: [{ index, ...call, function: { ...call.function, arguments: pieces.shift() } }] })
        for (const piece of pieces) yield chunk({ tool_calls: [{ index, function: { arguments: piece } }] })
      }
      yield chunk({}, true)
      if (stream_options?.include_usage) yield { ...base, choices: [], usage: encodeUsage(reply) }
      yield '[DONE]'
    },
  }),
}

function decodeMessage(message: Api.ChatCompletionMessageParam): AiMessage {
  const calls = message.role === 'assistant' ? message.tool_calls : undefined
  const toolCalls = calls?.map((call) =>
    call.type === 'custom'
      ? { id: call.id, name: call.custom.name, arguments: { input: call.custom.input } }
      : { id: call.id, name: call.function.name, arguments: parseArguments(call.function.arguments) },
  )
  return toMessage(message.role, message.content, toolCalls, message.role === 'tool' ? message.tool_call_id : undefined)
}

function decodeTool(tool: Api.ChatCompletionTool): ToolDefinition {
  const { function: plain, custom } = tool as { function?: ToolDefinition; custom?: ToolDefinition }
  const { name, description, parameters }: ToolDefinition = plain ?? custom ?? { name: tool.type }
  return given({ name, description, parameters })
}

/** `any` is Mistral's word. */
function decodeMode(mode: string | undefined): ProviderRequestOptions['toolChoice'] {
  return mode === 'any' ? 'required' : (mode as 'auto' | 'required' | 'none')
}

function decodeChoice(
  choice: Exclude<Api.ChatCompletionToolChoiceOption, string>,
): { name: string } | 'auto' | 'required' {
  if (choice.type === 'allowed_tools') return choice.allowed_tools.mode
  return { name: (choice.type === 'custom' ? choice.custom : choice.function).name }
}

/** OpenAI's own chat shows no reasoning. Compatible servers use one or the other of these fields. */
function encodeReasoning(reasoning: string | undefined): object {
  return reasoning ? { reasoning, reasoning_content: reasoning } : {}
}

function head({ serial }: Reply, model: string): Omit<Api.ChatCompletion, 'object' | 'choices'> {
  return {
    id: `chatcmpl-fake${serial}`,
    created: CREATED,
    model,
    service_tier: 'default',
    system_fingerprint: 'fp_fake',
  }
}

function choicesOf<Choice>(n: number | null | undefined, choice: Choice): (Choice & { index: number })[] {
  const choices = [{ index: 0, ...choice }]
  while (choices.length < Math.min(n ?? 1, 128)) choices.push({ index: choices.length, ...choice })
  return choices
}

function encodeCall({ id, name, arguments: input }: ToolCall): Api.ChatCompletionMessageFunctionToolCall {
  return { id, type: 'function', function: { name, arguments: JSON.stringify(input) } }
}

function encodeUsage({ usage }: Reply): CompletionUsage {
  return {
    prompt_tokens: usage.promptTokens,
    completion_tokens: usage.completionTokens,
    total_tokens: usage.totalTokens,
    prompt_tokens_details: { cached_tokens: 0, audio_tokens: 0 },
    completion_tokens_details: {
      reasoning_tokens: 0,
      audio_tokens: 0,
      accepted_prediction_tokens: 0,
      rejected_prediction_tokens: 0,
    },
  }
}
