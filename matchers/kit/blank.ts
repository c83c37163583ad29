// An output that says nothing, though a message around it has fields.
import { isRecord } from '../../src/core/text.js'

const isModel = (role: unknown): boolean => role === 'assistant' || role === 'model'

/** What every message of a model or a tool has around its text. */
export function isEnvelope([key, value]: [string, unknown]): boolean {
  return (
    (key === 'type' && value === 'text') || (key === 'role' && isModel(value)) || (key === 'isError' && value === false)
  )
}

/** What a provider says about a reply. */
const METADATA =
  /^(?:id|type|object|created|model|index|usage|(?:stop|finish)_reason|providerMetadata|service_tier|system_fingerprint)$/

const listOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.filter(isRecord) : [])

/** What is said in a whole reply of OpenAI's Responses API, of Gemini or of Ollama. Nothing for any other value. */
function replyIn(output: Record<string, unknown>): unknown[] | undefined {
  if (output.object === 'response' && Array.isArray(output.output))
    return listOf(output.output)
      .filter(({ type }) => type !== 'reasoning')
      .flatMap((item) => (item.type === 'message' ? listOf(item.content).map((part) => part.text ?? part) : [item]))
  const candidates = 'usageMetadata' in output || 'modelVersion' in output ? listOf(output.candidates) : []
  // Any other reason, such as SAFETY, says something itself.
  if (candidates.some(({ finishReason }) => finishReason === 'STOP' || finishReason === 'MAX_TOKENS'))
    return candidates.flatMap(({ content }) => (isRecord(content) ? listOf(content.parts) : []))
  return output.done === true && 'model' in output && isRecord(output.message) ? [output.message] : undefined
}

/** Whether an output is blank text, also as bytes, or a message that holds nothing else. */
export function isBlank(output: unknown): boolean {
  if (typeof output === 'string') return !/[^\s\p{Cf}]/u.test(output)
  if (Array.isArray(output)) return output.length > 0 && output.every((part) => isRecord(part) && isBlank(part))
  if (!isRecord(output)) return output === null
  if (output.$type === 'bytes') return isBlank(output.utf8)
  const reply = replyIn(output)
  if (reply) return reply.every(isBlank)
  // As LangChain's messages are serialised.
  if (output.lc === 1 && isRecord(output.kwargs)) return isBlank({ ...output.kwargs, role: 'assistant' })
  const isMessage =
    isModel(output.role) ||
    (output.type === 'text' && 'text' in output) ||
    'finish_reason' in output ||
    output.object === 'chat.completion'
  const fields = Object.entries(output).filter((field) => !isEnvelope(field) && !(isMessage && METADATA.test(field[0])))
  const saysNothing = ([key, child]: [string, unknown]): boolean =>
    (isMessage || /^(?:content|text)$/.test(key)) && (isBlank(child) || ['[]', '{}'].includes(JSON.stringify(child)))
  return fields.length > 0 && fields.every(saysNothing)
}
