// A request may hold text in blocks of other kinds, such as Anthropic's documents and search results.
import { isRecord } from '../core/text.js'
import type { AiMessage } from '../fake/types.js'

function textsIn(block: unknown): string[] {
  if (Array.isArray(block)) return block.flatMap(textsIn)
  if (!isRecord(block)) return []
  return Object.entries(block).flatMap(([field, value]) => {
    if (field === 'json') return JSON.stringify(value)
    if (typeof value !== 'string') return textsIn(value)
    const isText = /^(?:text|title|content|stdout|stderr)$/.test(field) || (field === 'data' && block.type === 'text')
    return isText ? value : []
  })
}

/** The message with that text after its own. */
export function withAttachedText(message: AiMessage): AiMessage {
  const texts = message.role === 'assistant' ? [] : textsIn(message.attachments)
  return texts.length > 0 ? { ...message, content: [message.content, ...texts].filter(Boolean).join('\n') } : message
}
