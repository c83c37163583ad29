// A provider may keep a conversation, so that a request goes on from earlier ones without repeating them.
import { isSure } from '../../core/markers.js'
import { isRecord } from '../../core/text.js'
import type { Known } from '../../secrets/judged.js'
import { isDistinct } from '../../secrets/words.js'
import type { WireRequest } from '../wire/request.js'
import type { PinnedAnswer } from './pinned-answer.js'
import type { MaskedRequest } from './pinned-request.js'

interface Turn {
  /** Of its pin. */
  key: string
  places: MaskedRequest['places']
  /** What this one named to go on from another. */
  after: unknown
}

/** Turns, by what a later request names to go on from them. That is a conversation, or one response. */
export type Conversations = Map<unknown, Turn[]>

const KEPT = /\/(?:conversations|responses|interactions|threads|cachedContents)(?:\/([^/]+)|$)/

function conversationId({ url, body }: WireRequest): unknown {
  const { conversation } = isRecord(body) ? body : {}
  return (isRecord(conversation) ? conversation.id : conversation) ?? KEPT.exec(url.pathname)?.[1]
}

function continuedId(request: WireRequest): unknown {
  const body = isRecord(request.body) ? request.body : {}
  return body.previous_response_id ?? body.previous_interaction_id ?? body.cachedContent ?? conversationId(request)
}

function answerId(answer: PinnedAnswer): unknown {
  if ('json' in answer) return isRecord(answer.json) ? (answer.json.id ?? answer.json.name) : undefined
  return 'events' in answer ? /"id":"([^"]+)"/.exec(JSON.stringify(answer.events[0] ?? ''))?.[1] : undefined
}

/** Most are never needed. But a request that sends a long conversation whole would take much memory to keep. */
function placesOf({ body }: WireRequest, masked: () => MaskedRequest): Turn['places'] {
  const isLong = isRecord(body) && Array.isArray(body.input) && body.input.length > 8
  return isLong ? constant(masked().places()) : () => masked().places()
}

const constant =
  <T>(value: T) =>
  (): T =>
    value

/** The turns that lead up to `id`, the oldest first. */
function leadingTo(id: unknown, conversations: Conversations): Turn[] {
  const ids = new Set([id])
  for (const each of ids) ids.add(conversations.get(each)?.[0]!.after)
  return [...ids].reverse().flatMap((each) => conversations.get(each) ?? [])
}

function secretsOf(turns: Turn[]): Known[] {
  return turns
    .flatMap(({ places }) => [...places().values()])
    .flatMap(({ value, marker }) => (isSure(marker) ? [[value as string, marker]] : []))
}

/** What a provider may remember of one test's requests. */
export class Remembered {
  readonly #own: Conversations = new Map()
  /** A conversation may have begun in a hook, or in another test. */
  readonly #inFile: Conversations

  constructor(inFile: Conversations) {
    this.#inFile = inFile
  }

  add(key: string, request: WireRequest, answer: PinnedAnswer, masked: () => MaskedRequest): void {
    if (!KEPT.test(request.url.pathname)) return
    const turn = { key, places: placesOf(request, masked), after: continuedId(request) }
    const [conversation, id] = [conversationId(request), answerId(answer)]
    for (const all of [this.#own, this.#inFile]) {
      if (conversation) all.getOrInsert(conversation, []).push(turn)
      if (id && id !== conversation) all.set(id, [turn])
    }
  }

  /** The secrets that earlier requests gave away, which this one may hold without a name. */
  known(request: WireRequest): Known[] {
    return secretsOf(this.#before(request)).filter(([value]) => isDistinct(value))
  }

  /** The secrets of this test's turns that the request goes on from, in the order in which they came up. */
  secretsBefore(request: WireRequest): string[] {
    return [...new Set(secretsOf(leadingTo(continuedId(request), this.#own)).map(([value]) => value))]
  }

  /** The masked request with the places of earlier ones, since it may be answered with their values. */
  told(request: WireRequest, masked: MaskedRequest): MaskedRequest {
    const turns = this.#before(request)
    if (turns.length === 0) return masked
    const places = new Map(masked.places())
    for (const turn of turns) for (const [place, taken] of turn.places()) places.set(`${turn.key}/${place}`, taken)
    return { ...masked, places: () => places }
  }

  #before(request: WireRequest): Turn[] {
    const id = continuedId(request)
    return id ? [...new Set([...leadingTo(id, this.#inFile), ...[...this.#own.values()].flat()])] : []
  }
}
