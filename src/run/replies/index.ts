// A model's reply in one form, from a script or from a recording in any chat protocol, plain or streamed.
import { isRecord } from '../../core/text.js'
import type { ObservedCall } from '../../fake/observer.js'
import type { PinnedAnswer } from '../../fake/record/pinned-answer.js'
import { copy } from '../../fake/script/copy.js'
import { anthropic } from './anthropic.js'
import { bedrock } from './bedrock.js'
import { gateway } from './gateway.js'
import { gemini } from './gemini.js'
import { ollama } from './ollama.js'
import { chat } from './openai-chat.js'
import { responses } from './openai-responses.js'
import { asked, type AskedCall, type ModelReply, tokens } from './reply.js'

/** Each protocol's reader, after the fields that show a reply or one of its events to be in it. The first that fits reads. */
const PROTOCOLS: [fields: string[], read: (parts: never) => ModelReply | undefined][] = [
  [['choices'], chat],
  [['candidates', 'promptFeedback'], gemini],
  [['stopReason', 'messageStop'], bedrock],
  [['finishReason'], gateway],
  [['done'], ollama],
  [['output', 'response'], responses],
  [['content', 'message'], anthropic],
]

/** Nothing for a reply that breaks off. */
export function readScripted({
  text,
  toolCalls,
  hits,
  usage,
  delay = 0,
  breakAfter,
}: NonNullable<ObservedCall['reply']>): ModelReply | undefined {
  if (breakAfter !== undefined) return undefined
  const calls: AskedCall[] = copy(toolCalls)
  if (hits) calls.unshift({ ...asked(undefined, 'file_search', {}), outcome: { status: 'ok', result: hits } })
  return { text, calls, usage: tokens(usage.promptTokens, usage.completionTokens), ms: delay }
}

/** Nothing for an answer in no form that is known here, and for one that is still being written. */
export function readRecorded(answer: PinnedAnswer & { ms?: number }): ModelReply | undefined {
  const data = 'events' in answer ? answer.events.map((event) => event.data) : 'json' in answer ? answer.json : []
  const parts = [data].flat().filter(isRecord) as object[]
  const [, read] = PROTOCOLS.find(([fields]) => parts.some((part) => fields.some((field) => field in part))) ?? []
  try {
    const reply = read?.(parts as never)
    return reply && Object.assign(reply, { ms: answer.ms })
  } catch {
    return undefined
  }
}
