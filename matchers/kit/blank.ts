// An output that says nothing, though a message around it has fields.
import { isRecord } from '../../src/core/text.js'

const isModel = (role: unknown): boolean => role === 'assistant' || role === 'model'

/** What every message of a model or a tool has around its text. */
export function isEnvelope([key, value]: [string, unknown]): boolean {
  return (
    (key === 'type' && value === 'text') ||
    (key === 'role' && isModel(value)) ||
    ((key === 'isError' || key === 'prefix') && value === false)
  )
}

/** What a provider says about a reply. */
const METADATA =
  /^(?:id|type|object|created|model|index|usage|(?:stop|finish)_reason|finishReason|providerMetadata|service_tier|system_fingerprint)$/

const listOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.filter(isRecord) : [])

/** What LangChain keeps beside a message's content, among the provider's metadata. */
const SAID_BESIDE = ['audio', 'images', 'refusal', 'parsed', 'function_call', 'tool_calls', 'tool_outputs']

/** What is said in a whole reply of a well-known SDK. Nothing for any other value. */
function replyIn(output: Record<string, unknown>): unknown[] | undefined {
  if (output.lc === 1 && isRecord(output.kwargs) && 'content' in output.kwargs) {
    const { content, tool_calls, invalid_tool_calls, artifact, additional_kwargs: beside } = output.kwargs
    const others = SAID_BESIDE.map((field) => (isRecord(beside) ? beside[field] : null))
    return [content, tool_calls, invalid_tool_calls, artifact, ...others].flatMap((part) => part ?? [])
  }
  if (output.$type === 'DefaultGenerateTextResult') return listOf(output.steps).flatMap(({ content }) => content)
  if (output.object === 'response' && Array.isArray(output.output))
    return listOf(output.output)
      .filter(({ type }) => type !== 'reasoning')
      .flatMap((item) => (item.type === 'message' ? listOf(item.content).map((part) => part.text ?? part) : [item]))
  const isAlone = Object.keys(output).length === 1
  const candidates = isAlone || 'usageMetadata' in output || 'modelVersion' in output ? listOf(output.candidates) : []
  // Any other reason, such as SAFETY, says something itself.
  if (candidates.some(({ finishReason }) => /^(?:STOP|MAX_TOKENS|MALFORMED_\w+)$/.test(String(finishReason))))
    return candidates.flatMap(({ content, text }) =>
      isRecord(content) ? listOf(content.parts) : (content ?? text ?? []),
    )
  if (output.done === true && 'model' in output && 'created_at' in output && 'response' in output)
    return [output.response]
  const isWrapper = (output.done === true && 'model' in output) || isAlone
  if (isAlone && isModel(output.role)) return []
  return isWrapper && isRecord(output.message) && isModel(output.message.role) ? [output.message] : undefined
}

/** Whether an output is blank text, also as bytes, or a message that holds nothing else. */
export function isBlank(output: unknown): boolean {
  if (typeof output === 'string') return !/[^\s\p{Cf}]/u.test(output)
  if (Array.isArray(output)) return output.length > 0 && output.every((part) => isRecord(part) && isBlank(part))
  if (!isRecord(output)) return output === null
  if (output.$type === 'bytes') return isBlank(output.utf8)
  const reply = replyIn(output)
  if (reply) return reply.every(isBlank)
  const isMessage =
    isModel(output.role) ||
    (output.type === 'text' && 'text' in output) ||
    'finish_reason' in output ||
    ('finishReason' in output && isRecord(output.message)) ||
    output.object === 'chat.completion'
  const fields = Object.entries(output).filter((field) => !isEnvelope(field) && !(isMessage && METADATA.test(field[0])))
  const saysNothing = ([key, child]: [string, unknown]): boolean =>
    (isMessage || /^(?:content|text)$/.test(key)) && (isBlank(child) || ['[]', '{}'].includes(JSON.stringify(child)))
  return fields.length > 0 && fields.every(saysNothing)
}
