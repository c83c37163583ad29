import { parseObject } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import type { Step } from './steps.js'
import { spellValue } from './transcript.js'
import type { RunToolCall } from './types.js'

/** A shorter reply, such as "Yes", turns up inside other texts by chance. */
const MIN_QUOTED_LENGTH = 20

/** The texts of four words or more in a call's arguments or a structured reply. A shorter one names a thing. */
function sentencesIn(data: unknown): string[] {
  if (typeof data === 'string') return /^(?:\S+\s+){3}\S/.test(data.trim()) ? [data.trim()] : []
  return typeof data === 'object' && data ? Object.values(data).flatMap(sentencesIn) : []
}

/**
 * The texts that the model was given, each once. A model's words can come back in another role: a sub-agent's task is
 * its parent's tool call, its answer is a tool result, a tool repeats its query, and a chain quotes one reply in the next
 * prompt. Those are cut.
 */
export function groundingContext(steps: Step[], calls: RunToolCall[]): string[] {
  const seen = new Set<string>()
  const written = new Set<string>()
  const replies: string[] = []
  const context: string[] = []
  const add = (text: string): void => {
    if (seen.has(text) || written.has(text.trim())) return
    seen.add(text)
    const rest = replies.reduce((left, reply) => left.replaceAll(reply, '\n'), text)
    if (rest.trim()) context.push(rest)
  }

  let answered = 0
  for (const { messages, reply } of steps) {
    for (const { role, content } of messages) if (role !== 'assistant') add(content)
    if (!reply) continue
    answered++
    const text = reply.text.trim()
    written.add(text)
    for (const said of [text, ...sentencesIn([parseObject(text), reply.calls.map((call) => call.arguments)])])
      if (said.length >= MIN_QUOTED_LENGTH) replies.push(...new Set([said, JSON.stringify(said).slice(1, -1)]))
    for (const { arguments: input } of reply.calls) {
      for (const value of isRecord(input) ? Object.values(input) : [])
        if (typeof value === 'string') written.add(value.trim())
      written.add(JSON.stringify(input))
    }
  }
  // No request carries the results of the last step, or those of the provider's own tools.
  const hosted = new Set(steps.flatMap(({ reply }) => reply?.calls.map(({ outcome }) => outcome?.result) ?? []))
  for (const { name, step, result } of calls) {
    if (result !== undefined && (step === answered || hosted.has(result)))
      add(typeof result === 'string' ? result : spellValue(result, `result of ${name}`))
  }
  return context
}
