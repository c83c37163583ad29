import type { ObservedCall } from '../fake/observer.js'
import { answerId } from '../fake/record/continuing.js'
import type { AiMessage } from '../fake/types.js'
import { readRecorded, readScripted } from './replies/index.js'
import type { ModelReply } from './replies/reply.js'

/** One model call of a run. One that failed has no reply, but its request still tells what the tools returned. */
export interface Step {
  messages: AiMessage[]
  /** The ids of the tool results that the request marks as errors. */
  failedIds: Set<string | undefined>
  reply: ModelReply | undefined
  /** A model answered, and may have asked for any tool. */
  unreadable: boolean
}

/** A tool's result in the protocols of Anthropic, Bedrock and the AI SDK's gateway. */
interface Block {
  is_error?: boolean
  tool_use_id?: string
  toolResult?: { status?: string; toolUseId: string }
  output?: { type?: string }
  toolCallId?: string
}

/** A response in the background is still empty when its call is answered, so it counts as it was last fetched. */
export function toSteps(calls: ObservedCall[]): (Step | undefined)[] {
  return calls.map((call) => {
    const queued = call.body?.background ? call.recording?.answer : undefined
    if (!queued) return toStep(call)
    const isFinished = ({ recording: { answer } = {} }: ObservedCall): unknown =>
      answer && answerId(answer) === answerId(queued) && readRecorded(answer)
    return toStep({ ...call, recording: (calls.findLast(isFinished) ?? call).recording })
  })
}

/** Nothing for a call that is no prompt, such as an embedding. */
export function toStep({ body = {}, prompt, reply: scripted, recording }: ObservedCall): Step | undefined {
  const answer = recording?.answer
  if (!prompt && !(answer && 'tools' in body && !countsTokens(answer))) return undefined
  const reply = recording ? answer && prompt && readRecorded(answer) : scripted && readScripted(scripted)
  return {
    messages: prompt?.messages ?? [],
    failedIds: failedIdsIn(body),
    reply,
    unreadable: Boolean(answer && !reply),
  }
}

function countsTokens(answer: object): boolean {
  const { json } = answer as { json?: object }
  return Boolean(json && ('input_tokens' in json || 'totalTokens' in json))
}

/** The normal form has no place for these marks. */
function failedIdsIn({ messages, prompt }: Record<string, unknown>): Step['failedIds'] {
  const turns = messages ?? prompt
  const content = Array.isArray(turns) && (turns.at(-1) as { content?: unknown } | undefined)?.content
  const failed = ((Array.isArray(content) ? content : []) as Block[]).filter(
    (block) => block?.is_error || block?.toolResult?.status === 'error' || block?.output?.type?.startsWith('error'),
  )
  return new Set(failed.map((block) => block.tool_use_id ?? block.toolResult?.toolUseId ?? block.toolCallId))
}
