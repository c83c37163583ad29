// A request may hold text in blocks of other kinds: documents, search results and text files.
import { isRecord } from '../core/text.js'
import type { AiMessage } from '../fake/types.js'

export interface Message extends AiMessage {
  /** What its `content` quotes, at its end. That says nothing of how a tool fared. */
  attached?: string
}

/** A file in base64, as Bedrock, Gemini and the AI SDK send one. Nothing unless it is text. */
function textFile({ format, mimeType, mediaType, data, source }: Record<string, unknown>): string | undefined {
  const isText = /^(?:text\/|application\/json$|(?:txt|csv|md|html)$)/.test(String(format ?? mimeType ?? mediaType))
  const base64 = isRecord(source) ? source.bytes : data
  return isText && typeof base64 === 'string' ? Buffer.from(base64, 'base64').toString() : undefined
}

function textsIn(block: unknown): string[] {
  if (Array.isArray(block)) return block.flatMap(textsIn)
  if (!isRecord(block)) return []
  const file = textFile(block)
  if (file !== undefined) return [file]
  return Object.entries(block).flatMap(([field, value]) => {
    if (typeof value !== 'string') return textsIn(value)
    const isText = /^(?:text|title|content|stdout|stderr)$/.test(field) || (field === 'data' && block.type === 'text')
    return isText ? value : []
  })
}

/** Bedrock's block for a tool's result that is data. */
const isData = (block: unknown): block is { json: unknown } => isRecord(block) && 'json' in block

/** The message with that text after its own. */
export function withAttachedText(message: AiMessage): Message {
  const { role, content, attachments } = message
  if (role === 'assistant' || !attachments) return message
  const data = attachments.filter(isData).map(({ json }) => JSON.stringify(json))
  const attached = textsIn(attachments.filter((block) => !isData(block))).join('\n')
  return { ...message, content: [content, ...data, attached].filter(Boolean).join('\n'), attached }
}
