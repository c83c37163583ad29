import { parseObject } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import type { Step } from './steps.js'
import { spellValue } from './transcript.js'
import type { RunToolCall } from './types.js'

/** A shorter reply, such as "Yes", turns up inside other texts by chance. */
const MIN_QUOTED_LENGTH = 20

/** Six words, or as much in a script without spaces. A shorter query or name may stand in a real document too. */
const SENTENCE =
  /^(?:\S+\s+){5}\S|^(?:[^\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]*[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]){12}/u

/** The sentences in a call's arguments or a structured reply. */
function sentencesIn(data: unknown): string[] {
  if (typeof data === 'string') return SENTENCE.test(data.trim()) ? [data.trim()] : []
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
  /** Each text to cut, and whether it was only a part of what the model wrote. */
  const replies = new Map<string, boolean>()
  const context: string[] = []
  const add = (text: string, isResult: boolean): void => {
    if (seen.has(text) || written.has(text.trim())) return
    seen.add(text)
    // The longest goes first, since it could not be found once a part of it is cut.
    const quoted = [...replies.keys()].filter((reply) => text.includes(reply)).sort((a, b) => b.length - a.length)
    const rest = quoted.reduce((left, reply) => cut(left, reply, isResult && replies.get(reply)!), text)
    if (rest.trim()) context.push(rest)
  }
  const addResult = ({ name, arguments: input, result }: RunToolCall): void => {
    const spelt = (value: unknown): string =>
      typeof value === 'string' ? value : spellValue(value, `result of ${name}`)
    // LangChain returns a structured answer as the result of its own call.
    if (result !== undefined && spelt(result) !== spelt(input)) add(spelt(result), true)
  }
  const cutLater = (whole: string, data: unknown): void => {
    written.add(whole)
    for (const said of [...(whole.length >= MIN_QUOTED_LENGTH ? [whole] : []), ...sentencesIn(data)])
      replies.set(said, said !== whole).set(JSON.stringify(said).slice(1, -1), said !== whole)
  }

  const hosted = new Set(steps.flatMap(({ reply }) => hostedResults(reply)))
  const byStep = Map.groupBy(calls, ({ step }) => step)
  let answered = 0
  for (const { messages, reply } of steps) {
    for (const { role, content } of messages) if (role !== 'assistant') add(content, role === 'tool')
    if (!reply) continue
    for (const { arguments: input } of reply.calls) {
      for (const value of isRecord(input) ? Object.values(input) : [])
        if (typeof value === 'string') written.add(value.trim())
      cutLater(JSON.stringify(input), input)
    }
    // No request carries the results of the provider's own tools. The reply comes after them, and may quote them.
    for (const call of byStep.get(++answered) ?? []) if (hosted.has(call.result)) addResult(call)
    cutLater(reply.text.trim(), parseObject(reply.text))
  }
  // Nor does one carry those of the last step.
  byStep.get(answered)?.forEach(addResult)
  return context
}

/** In the middle of a sentence of a tool's, the words of a query may be what it has found. */
function cut(text: string, said: string, mayBeFound: boolean): string {
  return text.replaceAll(said, (_, at: number) =>
    mayBeFound && /\p{L},? $/u.test(text.slice(Math.max(0, at - 3), at)) ? said : '\n',
  )
}

function hostedResults(reply: Step['reply']): unknown[] {
  const outcomes = [
    ...(reply?.calls.map(({ outcome }) => outcome) ?? []),
    ...(reply?.outcomes?.map(([, one]) => one) ?? []),
  ]
  return outcomes.map((outcome) => outcome?.result)
}
