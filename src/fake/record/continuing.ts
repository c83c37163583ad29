// How a request names what the provider has kept: one response, or a conversation that each turn adds to.
import { isRecord } from '../../core/text.js'
import type { WireRequest } from '../wire/request.js'
import type { PinnedAnswer } from './pinned-answer.js'

const KEPT = /\/(?:conversations|threads|agents\/sessions|responses|interactions|cachedContents)(?:\/([^/]+)|$)/
const CONVERSATION = /\/(?:conversations|threads|agents\/sessions)(?:\/([^/]+)|$)/

const fieldsOf = ({ body }: WireRequest): Record<string, unknown> => (isRecord(body) ? body : {})

/** How a request to Anthropic opens a thread or goes on in one, as its SDK's tool runner does by default. */
function threadOf(request: WireRequest): Record<string, unknown> | undefined {
  const { thread } = fieldsOf(request)
  return isRecord(thread) && request.path.endsWith('/messages') ? thread : undefined
}

/** Whether a later request could go on from this one. */
export const isKept = (request: WireRequest): boolean =>
  request.method !== 'GET' && (KEPT.test(request.url.pathname) || threadOf(request) !== undefined)

export function opensConversation(request: WireRequest): boolean {
  return request.method === 'POST' && CONVERSATION.test(request.url.pathname) && !conversationId(request)
}

export function conversationId(request: WireRequest): unknown {
  const { conversation } = fieldsOf(request)
  return (isRecord(conversation) ? conversation.id : conversation) ?? CONVERSATION.exec(request.url.pathname)?.[1]
}

/** What the request goes on from or asks for, if anything. */
export function continuedId(request: WireRequest): unknown {
  const { previous_response_id: response, previous_interaction_id: interaction, cachedContent } = fieldsOf(request)
  const message = threadOf(request)?.previous_message_id
  return (
    response ??
    message ??
    interaction ??
    cachedContent ??
    conversationId(request) ??
    KEPT.exec(request.url.pathname)?.[1]
  )
}

/** What a later request would name to go on from this answer. */
export function answerId(answer: PinnedAnswer): unknown {
  if ('json' in answer) return isRecord(answer.json) ? (answer.json.id ?? answer.json.name) : undefined
  return 'events' in answer ? /"id":"([^"]+)"/.exec(JSON.stringify(answer.events[0] ?? ''))?.[1] : undefined
}

/** The ids by which a later request could name the items of this answer. */
export function itemIds(answer: PinnedAnswer): string[] {
  return [...new Set(Array.from(JSON.stringify(answer).matchAll(/"id":"([^"]+)"/g), ([, id]) => id!))]
}

/** The earlier items that a request names and does not repeat, as the AI SDK's do by default. */
export function referencedItems(request: WireRequest): unknown[] {
  const { input } = fieldsOf(request)
  return Array.isArray(input) ? input.flatMap((item) => (item?.type === 'item_reference' ? item.id : [])) : []
}
