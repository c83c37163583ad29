import type * as Chat from 'openai/resources/chat/completions'
import { asked, type ModelReply, textOf, tokens } from './reply.js'

interface ChatCall {
  index?: number
  id?: string
  function?: { name?: string; arguments?: unknown }
  custom?: { name?: string; input?: string }
}

/** A tool that Groq has run itself. A stream repeats it with its output. */
interface Executed {
  index: number
  type: string
  name?: string
  arguments?: string
  output?: string
}

export function chat(chunks: (Chat.ChatCompletion | Chat.ChatCompletionChunk)[]): ModelReply {
  let text = ''
  const calls: { id?: string; name: string; input: string; custom: boolean }[] = []
  const executed = new Map<number, Executed>()
  const byIndex = new Map<number | undefined, (typeof calls)[number]>()
  for (const choice of chunks.flatMap(({ choices }) => (choices ?? []) as (typeof choices)[number][])) {
    const whole = 'message' in choice && !('delta' in choice)
    const message = whole ? choice.message : (choice as Chat.ChatCompletionChunk.Choice).delta
    if (choice.index && message?.tool_calls?.length) throw new Error('The app may act on any of the choices.')
    if (choice.index || !message) continue
    text +=
      textOf(message.content) + (message.refusal ?? (message as Chat.ChatCompletionMessage).audio?.transcript ?? '')
    for (const tool of (message as { executed_tools?: Executed[] }).executed_tools ?? []) executed.set(tool.index, tool)
    const legacy = message.function_call ? [{ function: message.function_call }] : []
    for (const { index, id, function: plain, custom } of [...(message.tool_calls ?? []), ...legacy] as ChatCall[]) {
      let call = byIndex.get(index)
      // Some servers give every call of a stream the same index, or none.
      if (whole || !call || (id && call.id && id !== call.id)) {
        calls.push((call = { id, name: '', input: '', custom: Boolean(custom) }))
        byIndex.set(index, call)
      }
      const input = plain?.arguments ?? custom?.input ?? ''
      call.id ||= id
      call.name ||= plain?.name ?? custom?.name ?? ''
      call.input += typeof input === 'string' ? input : JSON.stringify(input)
    }
  }
  const usage = chunks.findLast((chunk) => chunk.usage)?.usage
  return {
    text,
    calls: [
      ...executed.values().map(({ type, name = type, arguments: input, output: result }) => ({
        ...asked(undefined, name, input),
        outcome: { status: 'ok' as const, result },
      })),
      ...calls.map(({ id, name, input, custom }) => asked(id, name, custom ? { input } : input)),
    ],
    usage: tokens(usage?.prompt_tokens, usage?.completion_tokens),
  }
}
