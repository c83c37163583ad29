import { readToolCall } from '../../core/tool-call.js'
import { copy } from '../../fake/script/copy.js'
import type { Outcome } from '../status.js'
import type { Run } from '../types.js'

export interface AskedCall {
  id: string | undefined
  name: string
  arguments: unknown
  malformed?: boolean
  /** For a tool that the provider runs itself. */
  outcome?: Outcome
}

export interface ModelReply {
  text: string
  calls: AskedCall[]
  /** What became of the provider's own calls, by their ids. A call may stand in an earlier reply. */
  outcomes?: [id: string | undefined, Outcome][]
  usage: Run['usage'] | undefined
  ms?: number
}

export function asked(id: string | undefined, name: string, input: unknown): AskedCall {
  // A copy, because the pin's own answer is served again.
  const call = readToolCall({ name, arguments: copy(input) })!
  return { ...call, id, arguments: call.arguments ?? {}, malformed: typeof call.arguments === 'string' }
}

export function tokens(
  inputTokens: number | null | undefined,
  outputTokens: number | null | undefined,
): ModelReply['usage'] {
  return typeof inputTokens === 'number' ? { inputTokens, outputTokens: outputTokens ?? 0 } : undefined
}

export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : ''
  return (content as { text?: string; refusal?: string }[]).map((part) => part.text ?? part.refusal ?? '').join('')
}
