// A provider may keep a conversation, so that a request goes on from earlier ones without repeating them.
import { NotRunError } from '../../core/errors.js'
import { IGNORED, isSure } from '../../core/markers.js'
import { once } from '../../core/once.js'
import type { Known } from '../../secrets/judged.js'
import { isDistinct } from '../../secrets/words.js'
import type { WireRequest } from '../wire/request.js'
import { answerId, continuedId, conversationId, isKept, opensConversation, referencedItems } from './continuing.js'
import type { PinnedAnswer } from './pinned-answer.js'
import type { MaskedRequest } from './pinned-request.js'

type Places = MaskedRequest['places']

const MAX_KEPT_LENGTH = 4096

interface Turn {
  /** Of its pin. */
  key: string
  places: Places
  /** What this one named to go on from another, or what that one named if it hid nothing. */
  after: unknown
}

/** Turns, by what a later request names to go on from them. That is a conversation, or one response. */
type Turns = Map<unknown, Turn[]>

/** What the tests of one file share. */
export interface FileMemory {
  turns: Turns
  /** What the provider got in this run, by the key of each pin. */
  sent: Map<string, Places>
}

/** What a request's key and markers depend on, apart from the request. */
export interface Background {
  /** The secrets that earlier requests gave away, which this one may hold without a name. */
  known: Known[]
  /** The secrets of the turns that it goes on from, in the order in which they came up. */
  secrets: string[]
  /** The pins of the turns that it names. An id is not enough: a conversation keeps it, and `ignore` may match it. */
  history: string[]
  /** It opens a conversation. Nobody else may get its answer, since later turns change that conversation. */
  isOwn: boolean
}

/** Most are never needed. But a turn is kept until its file ends, and a large request must not be. */
function placesOf({ body }: WireRequest, masked: () => MaskedRequest): Places {
  return JSON.stringify(body).length > MAX_KEPT_LENGTH ? constant(masked().places()) : once(() => masked().places())
}

function constant<T>(value: T): () => T {
  return () => value
}

const hidesSomething = ({ places }: Turn): boolean => places().size > 0

/** The turns that lead up to `id` and hid something, the oldest first. */
function leadingTo(id: unknown, turnsOf: (id: unknown) => Turn[]): Turn[] {
  const ids = new Set([id])
  for (const each of ids) ids.add(turnsOf(each)[0]?.after)
  return [...ids].reverse().flatMap((each) => turnsOf(each).filter(hidesSomething))
}

function secretsOf(turns: Turn[]): Known[] {
  return turns
    .flatMap(({ places }) => [...places().values()])
    .flatMap(({ value, marker }) => (isSure(marker) ? [[value as string, marker]] : []))
}

/** What a provider may remember of one test's requests. */
export class Remembered {
  readonly #own: Turns = new Map()
  /** This test's turns, but for those that are known to hide nothing. */
  #hiding: Turn[] = []
  readonly #file: FileMemory

  constructor(file: FileMemory) {
    this.#file = file
  }

  /** Notes a request that this run sent to the provider. */
  noteSent(key: string, request: WireRequest, masked: () => MaskedRequest): void {
    if (isKept(request)) this.#file.sent.set(key, placesOf(request, masked))
  }

  /** Of an answer's `items`, only those matter that may hold a value of this run. */
  add(key: string, request: WireRequest, answer: PinnedAnswer, masked: () => MaskedRequest, items: string[]): void {
    if (!isKept(request)) return
    const turn = { key, places: placesOf(request, masked), after: this.#lastToHide(request) }
    const [conversation, id] = [conversationId(request), answerId(answer)]
    this.#hiding.push(turn)
    for (const turns of [this.#own, this.#file.turns]) {
      if (conversation) turns.getOrInsert(conversation, []).push(turn)
      for (const each of [id, ...items]) if (each && each !== conversation) turns.set(each, [turn])
    }
  }

  backgroundOf(request: WireRequest): Background {
    const id = this.#continued(request)
    // Tests that share a response may each have had their own secrets in it.
    const own = conversationId(request) ? undefined : this.#own
    const turnsOf = (each: unknown): Turn[] => own?.get(each) ?? this.#file.turns.get(each) ?? []
    return {
      known: secretsOf(this.#before(request)).filter(([value]) => isDistinct(value)),
      secrets: [...new Set(secretsOf(leadingTo(id, turnsOf)).map(([value]) => value))],
      history: turnsOf(id)
        .map(({ key }) => key)
        .sort(),
      isOwn: opensConversation(request),
    }
  }

  /** Refuses to go on live from replayed turns, where the provider would remember something else than this run said. */
  assertCanGoOn(request: WireRequest): void {
    const isReplayed = ({ key }: Turn): boolean => !this.#file.sent.has(key)
    const mayDiffer = ({ places }: Turn): boolean =>
      places()
        .values()
        .some(({ marker }) => marker === IGNORED || isSure(marker))
    const hasMovedOn = this.#file.turns.get(conversationId(request))?.some(isReplayed)
    if (!hasMovedOn && !this.#inFile(request).some((turn) => isReplayed(turn) && mayDiffer(turn))) return
    throw new NotRunError(
      'this request has to be recorded, and goes on from turns that were replayed. The provider still holds the ' +
        `conversation of an earlier run, with that run's ${hasMovedOn ? 'later turns' : 'secrets and ignored values'}. Nothing was sent.`,
      'Run this test with EXPECT_AGENT_MODE=refresh, which records its conversation from the start.',
    )
  }

  /**
   * The masked request with the places of earlier ones, since it may be answered with their values. A live answer has
   * those that were sent, which may be another test's.
   */
  told(request: WireRequest, masked: MaskedRequest, isLive = false): MaskedRequest {
    const turns = this.#before(request)
    if (turns.length === 0) return masked
    const places = new Map(masked.places())
    for (const { key, places: own } of turns)
      for (const [place, taken] of ((isLive && this.#file.sent.get(key)) || own)()) places.set(`${key}/${place}`, taken)
    return { ...masked, places: () => places }
  }

  #continued(request: WireRequest): unknown {
    return continuedId(request) ?? referencedItems(request).findLast((id) => this.#file.turns.has(id))
  }

  /** Skips a response that hid nothing, or each turn of a long chain would walk all of it. */
  #lastToHide(request: WireRequest): unknown {
    const id = this.#continued(request)
    if (conversationId(request)) return id
    const named = [this.#own, this.#file.turns].flatMap((turns) => turns.get(id) ?? [])
    return named.length === 0 || named.some(hidesSomething) ? id : named[0]!.after
  }

  #inFile(request: WireRequest): Turn[] {
    return leadingTo(this.#continued(request), (id) => this.#file.turns.get(id) ?? [])
  }

  #before(request: WireRequest): Turn[] {
    if (!this.#continued(request)) return []
    this.#hiding = this.#hiding.filter(hidesSomething)
    return [...new Set([...this.#inFile(request), ...this.#hiding])]
  }
}
