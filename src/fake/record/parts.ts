// Each request repeats the whole conversation. So that a file grows with its length and not with the square of it, every
// message, tool list and long answer is a line of its own, which others refer to as `@<key>`.
import { sha256 } from '../../core/hash.js'
import { type Json, mapChildren } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'
import type { PinCache } from '../../pins/cache.js'
import type { Part } from '../../pins/format.js'
import { stretchesOf } from './stretches.js'
import { CONVERSATION } from './tool-order.js'

const REFERENCE = /^@[\da-f]{12}$/
/** Anything shorter stays where it is. */
const MIN_PART_LENGTH = 100
/** The references in a list are grouped by this many, and so are the groups. */
const GROUP = 4

/** A text this long gets its own line, since a call's id or a mark for caching beside it may change while it does not. */
const MIN_APART_LENGTH = 500
/** A longer text of a request is stored in stretches, since it may be a transcript that grows with each turn. */
const MAX_WHOLE_LENGTH = 4000
/** Ollama's `context` lists every token so far. It is stored in runs of this many. */
const TOKENS = 256
/** Keeping each version of a growing transcript would take memory by the square of its length. */
const MAX_REMEMBERED_LENGTH = 32_000

type Place = { project?: string; test?: string; turn: string }

const isContext = (json: Json, field?: string): json is number[] =>
  field === 'context' && Array.isArray(json) && json.length > TOKENS && json.every(Number.isInteger)

/** One message may gain a block with each turn. */
const isManyBlocks = (json: Json, field?: string): json is Json[] =>
  (field === 'content' || field === 'parts') && Array.isArray(json) && json.length > 2 * GROUP && json.every(isRecord)

/** The parts of one pin file, and those that are yet to be written. */
export class Parts {
  readonly #pins: PinCache
  readonly #made = new Map<string, Part>()
  /** By the JSON that they stand for, since each is asked for again on every later turn. */
  readonly #references = new Map<string, string>()
  #texts: Map<Json, string> | undefined

  constructor(pins: PinCache) {
    this.#pins = pins
  }

  readonly get = (key: string): Part | undefined => this.#made.get(key) ?? this.#pins.part(key)

  packRequest(request: Json, place: Place): Json {
    const part = (value: Json): string => this.#part(value, place)
    if (!isRecord(request)) return this.#inner(request, place)
    return mapChildren(request, (value, field) => {
      if (typeof value === 'string' && value.length > MAX_WHOLE_LENGTH) return this.#inStretches(value, place)
      if (isContext(value, field)) return this.#inRuns(value, place)
      if (!CONVERSATION.includes(field) || !Array.isArray(value) || !value.every(isRecord))
        return JSON.stringify(value).length < MIN_PART_LENGTH ? this.#inner(value, place) : part(value)
      return this.#group(value.map(part), place)
    })
  }

  /** A part is shared only within its test, so that no branch removes one which another branch's new answer needs. */
  packAnswer(answer: Json, place: Place): Json {
    const refer = (given: Json, value: () => Json): string =>
      this.#refer('part', JSON.stringify([place.project, place.test, given]), value, place)
    const visit = (json: Json, field?: string): Json => {
      // OpenAI's Responses API repeats the request's tools in each answer.
      if (field === 'tools' && Array.isArray(json) && json.length > 0)
        return refer(json, () => mapChildren(json, visit))
      if (isContext(json, field)) return this.#inRuns(json, place)
      if (typeof json !== 'string') return mapChildren(json, visit)
      if (json.length < MIN_PART_LENGTH && !REFERENCE.test(json)) return json
      const reference = refer(json, () => json)
      this.#knownTexts().set(json, reference)
      return reference
    }
    return visit(answer)
  }

  /** What packed JSON stands for. `missing` gives what takes the place of a part that the file lacks. */
  unpack(packed: Json, missing: (reference: string) => Json, depth = 0): Json {
    const partOf = (json: Json): Part | undefined =>
      typeof json === 'string' && REFERENCE.test(json) ? this.get(json.slice(1)) : undefined
    if (typeof packed === 'string') {
      if (!REFERENCE.test(packed)) return packed
      const value = depth < 50 ? partOf(packed)?.value : undefined
      if (value === undefined) return missing(packed)
      if (typeof value === 'string') return value
      const unpacked = this.unpack(value, missing, depth + 1)
      return partOf(packed)!.kind === 'text' ? ([unpacked].flat() as string[]).join('') : unpacked
    }
    if (!Array.isArray(packed)) return mapChildren(packed, (child) => this.unpack(child, missing, depth))
    return packed.flatMap((item) => {
      const unpacked = this.unpack(item, missing, depth)
      return partOf(item)?.kind === 'list' ? unpacked : [unpacked]
    })
  }

  /** A message that repeats an answer refers to its text. So does text that would read as a reference. */
  #inner(json: Json, place: Place): Json {
    const isPlain = isRecord(json) && typeof json.content === 'string' && Object.keys(json).length <= 2
    const visit = (value: Json, field?: string): Json => {
      if (isManyBlocks(value, field))
        return this.#group(
          value.map((block) => this.#part(block, place)),
          place,
        )
      if (typeof value !== 'string') return mapChildren(value, visit)
      if (REFERENCE.test(value)) return this.packAnswer(value, place)
      const known = value.length >= MIN_PART_LENGTH && this.#knownTexts().get(value)
      if (known) return known
      if (value.length > MAX_WHOLE_LENGTH) return this.#inStretches(value, place)
      return isPlain || value.length < MIN_APART_LENGTH ? value : this.#text(value, place)
    }
    return visit(json)
  }

  #part(value: Json, place: Place): string {
    return typeof value === 'string'
      ? this.#text(value, place)
      : this.#refer('part', JSON.stringify(value), () => this.#inner(value, place), place)
  }

  #inRuns(tokens: Json[], place: Place): string[] {
    const runs = Array.from({ length: Math.ceil(tokens.length / TOKENS) }, (_, at) => {
      const run = tokens.slice(at * TOKENS, (at + 1) * TOKENS)
      return this.#refer('list', JSON.stringify([place.project, place.test, run]), () => run, undefined)
    })
    return this.#group(runs, place)
  }

  #text(text: string, place: Place): string {
    return this.#refer('part', JSON.stringify(text), () => text, place)
  }

  #inStretches(text: string, place: Place): string {
    const stretches = stretchesOf(text).map((stretch) => this.#text(stretch, place))
    const value = this.#group(stretches, place)
    return this.#refer('text', `text ${value.join()}`, () => value, undefined)
  }

  #group(references: string[], place: Place): string[] {
    const whole = references.length - (references.length % GROUP)
    if (whole === 0) return references
    const groups = Array.from({ length: whole / GROUP }, (_, at) => {
      const items = references.slice(at * GROUP, (at + 1) * GROUP)
      return this.#refer('list', items.join(), () => items, undefined)
    })
    return [...this.#group(groups, place), ...references.slice(whole)]
  }

  #refer(kind: Part['kind'], identity: string, value: () => Json, place: Place | undefined): string {
    const known = this.#references.get(identity)
    if (known) return known
    const key = sha256(identity).slice(0, 12)
    if (!this.get(key)) {
      const at = place && { test: place.test, turn: `${place.turn}.${String(this.#made.size).padStart(5, '0')}` }
      this.#made.set(key, { kind, ...at, value: value(), key })
    }
    if (identity.length <= MAX_REMEMBERED_LENGTH) this.#references.set(identity, `@${key}`)
    return `@${key}`
  }

  #knownTexts(): Map<Json, string> {
    return (this.#texts ??= new Map(
      [...this.#pins.parts()]
        .filter(({ value }) => typeof value === 'string')
        .map(({ value, key }) => [value, `@${key}`]),
    ))
  }
}
