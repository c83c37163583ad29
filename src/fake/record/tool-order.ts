import type { Json } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'

/** The fields that hold a conversation, in any protocol. */
export const CONVERSATION = ['messages', 'input', 'contents', 'prompt', 'inputs']

type Fields = Record<string, Json | undefined>

const fieldsOf = (json: Json | undefined): Fields => (isRecord(json) ? (json as Fields) : {})
const blocksOf = (message: Json): Json | undefined => fieldsOf(message).content ?? fieldsOf(message).parts

/** Puts the results of parallel tools in the order of their calls, whichever tool finished first. */
export function inCallOrder(request: Json): Json {
  const field = CONVERSATION.find((name) => Array.isArray(fieldsOf(request)[name]))
  if (!field) return request
  const all = fieldsOf(request)[field] as Json[]
  const places = new Map<Json, number>()
  let calls = 0
  const noteCall = (item: Json): void => {
    const { type, id, call_id, toolCallId, function: named, functionCall, toolUse } = fieldsOf(item)
    const isCall =
      named || type === 'tool_use' || type === 'tool-call' || (typeof type === 'string' && type.endsWith('_call'))
    const gemini = fieldsOf(functionCall)
    for (const name of [isCall && (call_id ?? toolCallId ?? id), gemini.id, gemini.name, fieldsOf(toolUse).toolUseId])
      if (name) places.set(name, calls++)
  }
  // Where the provider keeps the calls, only their results are here. Those go in the order of their ids.
  if (fieldsOf(request).previous_response_id ?? fieldsOf(request).conversation)
    for (const id of all.flatMap((item) => (fieldsOf(item).call_id as string | undefined) ?? []).sort())
      places.set(id, calls++)
  const placeOf = (item: Json): number | undefined => {
    const { type, tool_call_id, tool_use_id, call_id, toolCallId, functionResponse, toolResult } = fieldsOf(item)
    const gemini = fieldsOf(functionResponse)
    const output = typeof type === 'string' && /_output$|^tool-result$/.test(type) ? (call_id ?? toolCallId) : undefined
    const id = tool_call_id ?? tool_use_id ?? output ?? fieldsOf(toolResult).toolUseId ?? gemini.id
    // Without ids, results of one function are paired by their order, which a stable sort keeps.
    const place = places.get(id ?? null) ?? places.get(gemini.name ?? null)
    const blocks = blocksOf(item)
    return place ?? (Array.isArray(blocks) && blocks.length === 1 ? placeOf(blocks[0]!) : undefined)
  }
  const sortRuns = (items: Json[]): Json[] => {
    const sorted: Json[] = []
    let run: [number, Json][] = []
    const endRun = (): void => {
      for (const [, item] of run.sort(([a], [b]) => a - b)) sorted.push(item)
      run = []
    }
    for (let item of items) {
      const { tool_calls: toolCalls, content } = fieldsOf(item)
      const blocks = blocksOf(item)
      noteCall(item)
      if (Array.isArray(toolCalls)) toolCalls.forEach(noteCall)
      if (Array.isArray(blocks)) item = { ...(item as object), [content ? 'content' : 'parts']: sortRuns(blocks) }
      const place = placeOf(item)
      if (place === undefined) endRun()
      if (place === undefined) sorted.push(item)
      else run.push([place, item])
    }
    endRun()
    return sorted
  }
  return { ...(request as object), [field]: sortRuns(all) }
}
