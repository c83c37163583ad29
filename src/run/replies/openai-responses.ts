import type * as Responses from 'openai/resources/responses/responses'
import { asked, type AskedCall, type ModelReply, textOf, tokens } from './reply.js'

export function responses(events: (Responses.Response | Responses.ResponseStreamEvent)[]): ModelReply | undefined {
  const last = events.findLast((event) => 'response' in event || 'output' in event)!
  const { output, usage, status } = ('response' in last ? last.response : last) as Responses.Response
  if (status === 'queued' || status === 'in_progress') return undefined
  const done = events.flatMap((event) => ('item' in event && event.type.endsWith('.done') ? [event.item] : []))
  const items = output?.length ? output : done
  return {
    text: items.map((item) => (item.type === 'message' ? textOf(item.content) : '')).join(''),
    calls: items.flatMap((item) => responsesCall(item as ResponsesItem) ?? []),
    outcomes: (items as ResponsesItem[])
      .filter(({ type }) => type.endsWith('_call_output'))
      .map(({ call_id, status, output: result }) => [
        call_id,
        { status: status === 'failed' ? 'error' : 'ok', result },
      ]),
    usage: tokens(usage?.input_tokens, usage?.output_tokens),
  }
}

type ResponsesItem = { type: string; id?: string; call_id?: string; name?: string } & Record<string, unknown>

function responsesCall(item: ResponsesItem): AskedCall | undefined {
  const { type, id, call_id, name = type.replace(/_call$/, ''), status, error, input, queries, code } = item
  if (type === 'custom_tool_call') return asked(call_id, name, { input })
  if (type === 'mcp_approval_request') return { ...asked(id, name, item.arguments), outcome: { status: 'pending' } }
  if (!type.endsWith('_call')) return undefined
  const given = item.arguments ?? item.action ?? item.operation ?? (queries ? { queries } : code && { code })
  if (call_id) return asked(call_id, name, given)
  const result = error ?? item.output ?? item.results ?? item.outputs ?? undefined
  return { ...asked(id, name, given), outcome: { status: error || status === 'failed' ? 'error' : 'ok', result } }
}
