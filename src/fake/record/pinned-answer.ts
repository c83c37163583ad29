import * as z from 'zod/mini'
import { builtin } from '../../core/node.js'
import { once } from '../../core/once.js'
import { type Json, parseObject } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'
import { framingOf } from '../wire/framings.js'
import type { WireResponse } from '../wire/response.js'
import { type Event, formatEvent, parseEvents, type Scrub, scrubEvents } from './events.js'
import { foldEvents } from './folding.js'

type Body =
  | { json: Json }
  | { type?: string; events: Event[] }
  | { type: string; text: string }
  | { type: string; base64: string }

/** A successful response as a pin holds it. It has a `status` unless that is 200. */
export type PinnedAnswer = Body & { status?: number; headers?: Record<string, string> }

/** Gemini's uploads go by these. Other headers say nothing about the answer, and may name the account. */
const NEEDED_HEADER = /^x-goog-upload-(?:url|status)$/

export const answerSchema = once(() =>
  z.union([
    z.object({ json: z.custom((value) => typeof value === 'object') }),
    z.object({
      type: z.optional(z.string()),
      events: z.array(z.object({ event: z.optional(z.string()), data: z.unknown(), cuts: z.optional(z.string()) })),
    }),
    z.object({ type: z.string(), text: z.string() }),
    z.object({ type: z.string(), base64: z.string() }),
  ]),
)

/** Returns nothing for a fault, even behind a status of 200: an error in the body, a web page, or a stream cut short. */
export function toPinned(
  response: Response,
  bytes: Buffer,
  end: RegExp | undefined,
  scrub: Scrub,
): PinnedAnswer | undefined {
  const { ok, status, headers } = response
  const body = ok ? toBody(headers.get('content-type') ?? '', bytes, end, scrub) : undefined
  const needed = [...headers].filter(([name]) => NEEDED_HEADER.test(name))
  const kept = needed.length > 0 && { headers: scrub(Object.fromEntries(needed)) as Record<string, string> }
  return body && { ...body, ...(status !== 200 && { status }), ...kept }
}

function toBody(type: string, bytes: Buffer, end: RegExp | undefined, scrub: Scrub): Body | undefined {
  const framing = framingOf(type)
  const asBytes = (): Body => ({ type, base64: bytes.toString('base64') })
  const isUtf8 = builtin('node:buffer').isUtf8(bytes)
  // A provider serves a stored file as bytes, whatever it holds.
  const isText = /^text\/|json/.test(type) || (isUtf8 && /octet-stream|binary/.test(type))
  if (!framing && !isText && !end) return asBytes()
  const text = bytes.toString()
  if (framing || type.startsWith('text/event-stream')) {
    const events = framing ? (framing.read(bytes) ?? []).map((data) => ({ data })) : parseEvents(text)
    const whole =
      !events.every(isEmpty) &&
      (end?.test(text) ?? true) &&
      !events.some(({ data }) => isError(data) || (end && isCutJson(data)))
    return whole
      ? { ...(framing && { type: framing.type }), events: foldEvents(scrubEvents(events, scrub)) }
      : undefined
  }
  const json = parseObject(text)
  if (end || (/html|\/json\b/.test(type) && !(json && hasLongNumber(json) && !isError(json))))
    return !json || isError(json) || (end && !hasReply(json)) ? undefined : { json: scrub(json) }
  if (json && type.startsWith('text/') && isError(json)) return undefined
  const safe = scrub(text) as string
  return isUtf8 || safe !== text ? { type, text: safe } : asBytes()
}

export function fromPinned(answer: PinnedAnswer): WireResponse {
  const { headers, body } = fromBody(answer)
  return { status: answer.status, headers: { ...answer.headers, ...headers }, body }
}

function fromBody(answer: Body): WireResponse {
  const typed = (type: string, body: WireResponse['body']): WireResponse => ({
    headers: { 'content-type': type },
    body,
  })
  if ('json' in answer) return typed('application/json', JSON.stringify(answer.json))
  if ('events' in answer) {
    const framed = framingOf(answer.type ?? '')?.write(answer.events.map(({ data }) => data as object))
    return framed ?? typed('text/event-stream; charset=utf-8', answer.events.map(formatEvent))
  }
  return typed(answer.type, 'text' in answer ? answer.text : Buffer.from(answer.base64, 'base64'))
}

/** Parsing has rounded such a number, so a file that holds one stays text. */
function hasLongNumber(json: Json): boolean {
  if (typeof json === 'number') return Math.abs(json) > Number.MAX_SAFE_INTEGER
  return typeof json === 'object' && json !== null && Object.values(json).some(hasLongNumber)
}

function isEmpty({ data }: Event): boolean {
  return data === '[DONE]' || (isRecord(data) && Array.isArray(data.choices) && data.choices.length === 0)
}

/** The data of an event stays text if it cannot be parsed. */
const isCutJson = (data: Json): boolean => typeof data === 'string' && data.startsWith('{')

function isError(json: Json): boolean {
  if (!isRecord(json)) return false
  if (json.error || json.type === 'error' || json.type === 'response.failed') return true
  // The second is DeepSeek's.
  if (json.finish_reason === 'error' || json.finish_reason === 'insufficient_system_resource') return true
  // OpenRouter reports a fault in mid-answer inside the choice.
  return (
    (json.object === 'response' && json.status === 'failed') ||
    (Array.isArray(json.choices) && json.choices.some(isError))
  )
}

/** Whether an answer has the field where some chat protocol puts its reply. Gateways word their faults in many ways. */
function hasReply(json: Json): boolean {
  if (!isRecord(json)) return Array.isArray(json) && json.some(hasReply)
  const replies = json.choices ?? json.candidates
  if (Array.isArray(replies)) return replies.length > 0 || 'promptFeedback' in json
  return (
    isRecord(json.message) || ['output', 'content', 'promptFeedback', 'response'].some((field) => json[field] != null)
  )
}
