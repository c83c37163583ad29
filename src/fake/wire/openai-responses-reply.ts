import type * as Api from 'openai/resources/responses/responses'
import { cut, hasText, type Reply, textChunks } from '../script/step.js'
import type { ProviderRequestOptions } from '../types.js'
import { CREATED, finishOf } from './normal-form.js'

type Item =
  | Api.ResponseOutputMessage
  | Api.ResponseFunctionToolCall
  | Api.ResponseFileSearchToolCall
  | Api.ResponseReasoningItem
type Unnumbered<Event> = Event extends unknown ? Omit<Event, 'sequence_number'> : never

export function responseId({ serial }: Reply): string {
  return `resp_fake${serial}`
}

export function encodeOutput(reply: Reply, { messages }: ProviderRequestOptions): Item[] {
  const { serial, hits, reasoning, text, toolCalls } = reply
  const status = 'completed'
  const items: Item[] = []
  if (reasoning) items.push({ type: 'reasoning', id: `rs_fake${serial}`, status, summary: [summaryPart(reasoning)] })
  if (hits) {
    const results = hits.map(({ text, source = '', score = 1 }, at) => ({
      file_id: `file-fake${at}`,
      filename: source,
      score,
      text,
      attributes: {},
    }))
    const queries = [messages.at(-1)?.content ?? '']
    items.push({ type: 'file_search_call', id: `fs_fake${serial}`, status, queries, results })
  }
  if (hasText(reply)) {
    items.push({
      type: 'message',
      id: `msg_fake${serial}`,
      status,
      role: 'assistant',
      content: [textPart(reply, text)],
    })
  }
  for (const [at, { id: call_id, name, arguments: input }] of toolCalls.entries()) {
    const id = `fc_fake${serial}_${at}`
    items.push({ type: 'function_call', id, status, call_id, name, arguments: JSON.stringify(input) })
  }
  return items
}

/** `output_text` is not on the wire: the SDK adds it. */
export function encodeResponse(
  reply: Reply,
  request: ProviderRequestOptions,
  body: Api.ResponseCreateParams,
): Omit<Api.Response, 'output_text'> {
  const { usage } = reply
  const finishReason = finishOf(reply)
  const reason = finishReason === 'length' ? 'max_output_tokens' : finishReason === 'content_filter' && finishReason
  return {
    id: responseId(reply),
    object: 'response',
    created_at: CREATED,
    status: reason ? 'incomplete' : 'completed',
    error: null,
    incomplete_details: reason ? { reason } : null,
    model: request.model,
    output: encodeOutput(reply, request),
    access_programs: null,
    background: false,
    instructions: body.instructions ?? null,
    max_output_tokens: body.max_output_tokens ?? null,
    metadata: body.metadata ?? {},
    parallel_tool_calls: body.parallel_tool_calls ?? true,
    previous_response_id: body.previous_response_id ?? null,
    reasoning: { effort: null, summary: null, ...body.reasoning },
    service_tier: 'default',
    temperature: body.temperature ?? 1,
    text: { format: { type: 'text' }, ...body.text },
    tool_choice: body.tool_choice ?? 'auto',
    tools: body.tools ?? [],
    top_p: body.top_p ?? 1,
    truncation: body.truncation ?? 'disabled',
    usage: {
      input_tokens: usage.promptTokens,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens: usage.completionTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: usage.totalTokens,
    },
  }
}

export function* encodeEvents(...args: Parameters<typeof encodeResponse>): Generator<Api.ResponseStreamEvent> {
  let sequence_number = 0
  for (const event of events(args[0], encodeResponse(...args) as Api.Response)) {
    yield { ...event, sequence_number: sequence_number++ }
  }
}

function* events(reply: Reply, response: Api.Response): Generator<Unnumbered<Api.ResponseStreamEvent>> {
  const status = 'in_progress'
  const started: Api.Response = { ...response, status, incomplete_details: null, output: [], usage: null! }
  yield { type: 'response.created', response: started }
  yield { type: 'response.in_progress', response: started }
  for (const [output_index, item] of (response.output as Item[]).entries()) {
    const place = { item_id: item.id!, output_index }
    if (item.type === 'message') {
      const inPart = { ...place, content_index: 0 }
      yield { type: 'response.output_item.added', output_index, item: { ...item, status, content: [] } }
      yield { type: 'response.content_part.added', ...inPart, part: textPart(reply, '') }
      if (reply.refused) {
        for (const delta of textChunks(reply)) yield { type: 'response.refusal.delta', ...inPart, delta }
        yield { type: 'response.refusal.done', ...inPart, refusal: reply.text }
      } else {
        for (const delta of textChunks(reply))
          yield { type: 'response.output_text.delta', ...inPart, delta, logprobs: [] }
        yield { type: 'response.output_text.done', ...inPart, text: reply.text, logprobs: [] }
      }
      yield { type: 'response.content_part.done', ...inPart, part: textPart(reply, reply.text) }
    } else if (item.type === 'reasoning') {
      const [inPart, text] = [{ ...place, summary_index: 0 }, reply.reasoning!]
      yield { type: 'response.output_item.added', output_index, item: { ...item, summary: [] } }
      yield { type: 'response.reasoning_summary_part.added', ...inPart, part: summaryPart('') }
      for (const delta of cut(text)) yield { type: 'response.reasoning_summary_text.delta', ...inPart, delta }
      yield { type: 'response.reasoning_summary_text.done', ...inPart, text }
      yield { type: 'response.reasoning_summary_part.done', ...inPart, part: summaryPart(text) }
    } else if (item.type === 'function_call') {
      yield { type: 'response.output_item.added', output_index, item: { ...item, status, arguments: '' } }
      for (const delta of cut(item.arguments)) yield { type: 'response.function_call_arguments.delta', ...place, delta }
      yield { type: 'response.function_call_arguments.done', ...place, arguments: item.arguments }
    } else {
      yield { type: 'response.output_item.added', output_index, item: { ...item, status, results: null } }
      yield { type: 'response.file_search_call.completed', ...place }
    }
    yield { type: 'response.output_item.done', output_index, item }
  }
  yield { type: response.status === 'completed' ? 'response.completed' : 'response.incomplete', response }
}

function textPart({ refused }: Reply, text: string): Api.ResponseOutputText | Api.ResponseOutputRefusal {
  return refused ? { type: 'refusal', refusal: text } : { type: 'output_text', text, annotations: [], logprobs: [] }
}

function summaryPart(text: string): Api.ResponseReasoningItem.Summary {
  return { type: 'summary_text', text }
}
