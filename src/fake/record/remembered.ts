// A provider may keep a conversation, so that a request goes on from earlier ones without repeating them.
import { isSure } from '../../core/markers.js'
import { once } from '../../core/once.js'
import type { Json } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'
import type { Known } from '../../secrets/judged.js'
import { isDistinct } from '../../secrets/words.js'
import type { MaskedRequest } from './pinned-request.js'

interface Turn {
  masked(): MaskedRequest
  /** What a later request names to go on from this one. */
  id(): unknown
  /** What this one named. */
  after: unknown
}

function conversationId({ conversation }: Record<string, unknown>): unknown {
  return isRecord(conversation) ? conversation.id : conversation
}

function continuedId(request: unknown): unknown {
  if (!isRecord(request)) return undefined
  return request.previous_response_id ?? request.previous_interaction_id ?? conversationId(request)
}

function secretsOf(turns: Turn[]): Known[] {
  return turns
    .flatMap(({ masked }) => [...masked().places().values()])
    .flatMap(({ value, marker }) => (isSure(marker) ? [[value as string, marker]] : []))
}

/** The requests of one test that a provider may remember. */
export class Remembered {
  /** By the keys of their pins. */
  readonly #turns = new Map<string, Turn>()

  add(key: string, request: unknown, answer: Json, masked: Turn['masked']): void {
    if (!isRecord(request) || !('input' in request)) return
    const id = once(() => conversationId(request) ?? /"id":"([^"]+)"/.exec(JSON.stringify(answer))?.[1])
    this.#turns.set(key, { masked, id, after: continuedId(request) })
  }

  /** The secrets that earlier requests gave away, which this one may hold without a name. */
  known(request: unknown): Known[] {
    return continuedId(request) ? secretsOf([...this.#turns.values()]).filter(([value]) => isDistinct(value)) : []
  }

  /** The secrets of the turns that this request goes on from, in the order in which they came up. */
  secretsBefore(request: unknown): string[] {
    let id = continuedId(request)
    const own: Turn[] = []
    for (const turn of id ? [...this.#turns.values()].reverse() : []) {
      if (turn.id() !== id) continue
      own.push(turn)
      id = turn.after
    }
    return [...new Set(secretsOf(own.reverse()).map(([value]) => value))]
  }

  /** The request with the places of earlier ones, if it may be answered with their values. */
  told(masked: MaskedRequest): MaskedRequest {
    if (!continuedId(masked.pinned.request)) return masked
    const places = new Map(masked.places())
    for (const [key, turn] of this.#turns)
      for (const [place, taken] of turn.masked().places()) places.set(`${key}/${place}`, taken)
    return { ...masked, places: () => places }
  }
}
