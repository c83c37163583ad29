import type { ObservedCall } from '../fake/observer.js'
import { answerId } from '../fake/record/continuing.js'
import { type Message, withAttachedText } from './attachments.js'
import { readRecorded, readScripted } from './replies/index.js'
import type { ModelReply } from './replies/reply.js'

/** One model call of a run. One that failed has no reply, but its request still tells what the tools returned. */
export interface Step {
  messages: Message[]
  /** The ids of the tool results that the request marks as errors. */
  failedIds: Set<string | undefined>
  reply: ModelReply | undefined
  /** A model answered, and may have asked for any tool. */
  unreadable: boolean
}

/** A turn, or a tool's result in the protocols of Anthropic, Bedrock, OpenAI's Responses and the AI SDK's gateway. */
interface Block {
  role?: string
  content?: Block[]
  status?: string
  call_id?: string
  is_error?: boolean
  tool_use_id?: string
  toolResult?: { status?: string; toolUseId: string }
  output?: { type?: string }
  toolCallId?: string
}

const idOf = ({ recording }: ObservedCall): unknown => recording?.answer && answerId(recording.answer)

/** A response in the background is still empty when its call is answered, so it counts as it was last fetched. */
export function toSteps(calls: ObservedCall[]): (Step | undefined)[] {
  // The responses that the run's prompts got or went on from. Fetching one again adds nothing.
  const prompted = new Set(calls.flatMap((call) => (call.prompt ? [idOf(call), call.body?.previous_response_id] : [])))
  return calls.map((call) => {
    const id = idOf(call)
    if (id && !call.prompt && prompted.has(id)) return undefined
    if (!id || !call.body?.background) return toStep(call)
    const finished = calls.findLast((other) => idOf(other) === id && readRecorded(other.recording!.answer!))
    return toStep({ ...call, recording: (finished ?? call).recording })
  })
}

/** Nothing for a call that is no prompt, such as an embedding. */
export function toStep({ body = {}, prompt, reply: scripted, recording }: ObservedCall): Step | undefined {
  const answer = recording?.answer
  if (!prompt && !(answer && ('tools' in body ? !countsTokens(answer) : asksForTools(answer)))) return undefined
  const reply = recording ? answer && prompt && readRecorded(answer) : scripted && readScripted(scripted)
  return {
    messages: prompt?.messages.map(withAttachedText) ?? [],
    failedIds: failedIdsIn(body),
    reply,
    unreadable: Boolean(answer && !reply),
  }
}

const TOOL_CALL =
  /"tool_calls\\*": ?\[\{|"functionCall\\*"|"type\\*": ?\\*"(?:\w*tool_use|(?:function|mcp|computer|\w*(?:tool|search|shell|patch|interpreter|generation))[_.]call)\\*"/

/** As the answer of a batch, of a stored agent or of a stored response may. A list only repeats a conversation. */
function asksForTools(answer: object): boolean {
  return (answer as { json?: { object?: string } }).json?.object !== 'list' && TOOL_CALL.test(JSON.stringify(answer))
}

function countsTokens(answer: object): boolean {
  const { json } = answer as { json?: object }
  return Boolean(json && ('input_tokens' in json || 'totalTokens' in json))
}

/** The normal form has no place for these marks. */
function failedIdsIn({ messages, prompt, input }: Record<string, unknown>): Step['failedIds'] {
  const given = messages ?? prompt ?? input
  const turns = (Array.isArray(given) ? given : []) as (Block | undefined)[]
  const failed = turns
    .slice(turns.findLastIndex((turn) => turn?.role === 'assistant') + 1)
    .flatMap((turn) => (Array.isArray(turn?.content) ? turn.content : [turn]))
    .filter(
      (block) =>
        block?.is_error ||
        block?.status === 'failed' ||
        block?.toolResult?.status === 'error' ||
        block?.output?.type?.startsWith('error'),
    ) as Block[]
  return new Set(
    failed.map((block) => block.tool_use_id ?? block.toolResult?.toolUseId ?? block.toolCallId ?? block.call_id),
  )
}
