import { once } from '../../core/once.js'
import type { Json } from '../../core/plain.js'
import type { SemanticProbeAdapter } from '../../semantic/types.js'
import type { ResolvedJudge } from '../types.js'
import { assertWholePrompt, type Usage } from './usage.js'

/** Sends one prompt, and returns the reply or why it cannot be trusted. */
export type Complete = (request: {
  prompt: string
  /** The start of the prompt that other calls share, which a provider can cache. It may be empty. */
  prefix: string
  schema: Record<string, Json>
  signal: AbortSignal
}) => Promise<{ text: unknown; usage?: Usage; fault?: string }>

/** A judge that reads prompts, and so answers every kind of question. `connect` runs only when a call is made. */
export function languageModel(name: string, connect: () => Complete, identity = (): unknown => name): ResolvedJudge {
  const complete = once(connect)
  return {
    name,
    label: name,
    pinned: true,
    identity,
    async answer(call) {
      const { kind, contents, signal } = call
      const prompt = kind.prompt(contents, call)
      // What a batch of no questions says, every batch says.
      const start = kind.batchKey === undefined ? '' : kind.prompt([], call)
      const prefix = prompt.startsWith(start) ? start : ''
      const { text, usage = {}, fault } = await complete()({ prompt, prefix, schema: kind.schema(), signal })
      call.countTokens((usage.input ?? 0) + (usage.output ?? 0))
      assertWholePrompt(name, prompt, usage)
      return fault ? { fault } : kind.parse(text, contents)
    },
  }
}

/** The user's own `{ name, evaluate }`. */
export function adapterJudge(adapter: SemanticProbeAdapter): ResolvedJudge {
  const complete: Complete = async ({ prompt }) => ({ text: await adapter.evaluate(prompt) })
  return languageModel(
    adapter.name,
    () => complete,
    () => adapter,
  )
}

/** The text of a reply, without its reasoning parts. */
export function joinText(parts: readonly { type?: string; text?: string }[] | undefined): string {
  return (parts ?? []).map((part) => (part.type === 'text' ? part.text : '')).join('')
}

/** Why a reply that ended this way cannot be trusted, even if it parses. */
export function endingFault(reason: string | null | undefined): string | undefined {
  if (/length|max_tokens|context_window/.test(reason ?? '')) return 'the reply was cut by the length limit'
  if (/refusal|content.filter/.test(reason ?? '')) return `the model refused (${reason})`
  if (reason === 'pause_turn') return 'the reply was paused before its end'
  return reason === 'error' ? 'the reply ended with an error' : undefined
}
