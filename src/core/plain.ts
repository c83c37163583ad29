import {
  addedFields,
  hasOnlyItems,
  isError,
  isStream,
  ownToJson,
  plainFields,
  readFields,
  readGetters,
} from './instance.js'
import { parseJson } from './json.js'
import { builtin } from './node.js'
import { privateFields } from './private-state.js'
import { compareText, isThenable } from './text.js'

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json }

const MAX_BYTES = 1024 * 1024
const MAX_DEPTH = 200

/**
 * A copy of any value as JSON with sorted keys, so that equal values have equal text. What JSON lacks (Maps, Sets,
 * Dates, BigInts, bytes, errors, cycles) becomes an object with a `$type`. Throws on a value over `maxBytes`, and on
 * one whose content cannot be seen, since two such values would look equal. `what` names the value in those errors.
 */
export function toPlain(value: unknown, what: string, maxBytes: number = MAX_BYTES): Json {
  return new Copier(what, maxBytes).copy(value)
}

/** The same with the `code` of each function. This form is never stored, since compilers and coverage rewrite code. */
export function toPlainWithCode(value: unknown, what: string): Json {
  return new Copier(what, MAX_BYTES, true).copy(value)
}

/** Rebuilds JSON with `change` applied to each direct child. */
export function mapChildren(json: Json, change: (child: Json, key: string) => Json): Json {
  if (json === null || typeof json !== 'object') return json
  if (Array.isArray(json)) return json.map((child, index) => change(child, String(index)))
  // A copy already has any key named `__proto__` as its own, so assigning to it is safe.
  const copy = { ...json }
  for (const key of Object.keys(copy)) copy[key] = change(copy[key]!, key)
  return copy
}

/** A copy of JSON-like data with `change` applied to every text value. */
export function mapText<T>(data: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) =>
    typeof value === 'string' ? change(value) : value,
  ) as T
}

/** The same for users' data, whose keys are text too. */
export function mapKeysAndText(json: Json, change: (text: string) => string): Json {
  if (typeof json === 'string') return change(json)
  const copy = mapChildren(json, (child) => mapKeysAndText(child, change))
  if (copy === null || typeof copy !== 'object' || Array.isArray(copy)) return copy
  return mapKeys(copy, change)
}

/** Changed keys are numbered, so that two do not become one. They come last, in an order that their old text has no part in. */
export function mapKeys(record: Record<string, Json>, change: (key: string) => string): Json {
  const entries = Object.entries(record).map(([key, child]) => ({ key, now: change(key), child }))
  const changed = entries
    .filter(({ key, now }) => now !== key)
    .sort((a, b) => a.now.length - b.now.length || compareText(a.now, b.now))
  return Object.fromEntries([
    ...entries.filter(({ key, now }) => now === key).map(({ key, child }) => [key, child] as const),
    ...changed.map(({ now, child }, at) => [`${now} ${at}`, child] as const),
  ])
}

/** Text as it is; anything else as indented JSON. */
export function show(json: Json): string {
  return typeof json === 'string' ? json : JSON.stringify(json, null, 2)
}

class Copier {
  readonly #what: string
  readonly #maxBytes: number
  readonly #withCode: boolean
  readonly #ancestors: object[] = []
  #bytes = 0

  constructor(what: string, maxBytes: number, withCode = false) {
    this.#what = what
    this.#maxBytes = maxBytes
    this.#withCode = withCode
  }

  copy(value: unknown): Json {
    if (typeof value === 'string') return this.#text(value)
    this.#spend(typeof value === 'number' ? String(value).length + 1 : 2)
    switch (typeof value) {
      case 'boolean':
        return value
      case 'number':
        return Number.isFinite(value) ? value + 0 : { $type: 'number', value: String(value) }
      case 'undefined':
        return { $type: 'undefined' }
      case 'object':
        return value === null ? null : this.#nested(value)
      case 'function':
        return { $type: 'function', value: this.#text(value.name), ...(this.#withCode && { code: String(value) }) }
      default:
        return { $type: typeof value, value: this.#text((value as bigint).toString()) }
    }
  }

  #nested(value: object): Json {
    const seen = this.#ancestors.indexOf(value)
    if (seen >= 0) return { $type: 'cycle', levelsUp: this.#ancestors.length - seen }
    if (this.#ancestors.push(value) > MAX_DEPTH) {
      throw new RangeError(`The ${this.#what} is nested more than ${MAX_DEPTH} deep, which is the limit.`)
    }
    const copy = this.#object(value)
    this.#ancestors.pop()
    return copy
  }

  #object(value: object): Json {
    const prototype = Object.getPrototypeOf(value) as object | null
    // Of all prototypes, only that of plain arrays is an array itself.
    if (Array.isArray(value) && Array.isArray(prototype) && hasOnlyItems(value)) return this.#list(value)
    const literal = !Array.isArray(value) && (prototype === null || Object.getPrototypeOf(prototype) === null)
    if (isThenable(value)) throw new TypeError(`The ${this.#what} holds a promise. Await it first.`)
    if (literal && !(Symbol.asyncIterator in value)) return this.#fields(plainFields(value))

    const { types } = builtin('node:util')
    if (types.isBoxedPrimitive(value)) return this.copy(value.valueOf())
    if (types.isAnyArrayBuffer(value)) return this.#binary(Buffer.from(value))
    if (types.isUint8Array(value) || types.isDataView(value)) {
      return this.#binary(Buffer.from(value.buffer, value.byteOffset, value.byteLength))
    }
    const secret = isStream(value) ? [] : privateFields(prototype)
    const hidden = secret.find(({ shown }) => !shown)
    const toJSON = ownToJson(value)
    if (hidden && !toJSON) {
      throw new TypeError(
        `The ${this.#what} holds a ${value.constructor.name}, whose private field ${hidden.name} cannot be read. Pass its text or data instead, or give the class a toJSON().`,
      )
    }
    const content = this.#builtIn(value)
    if (content === undefined) return this.#instance(value)

    // A subclass, or the app, may add to what a built-in class holds. The rest keeps its `ignore` paths.
    const own = addedFields(value)
    if (own.length + secret.length === 0) return content
    const added = toJSON ? this.copy(toJSON.call(value)) : this.#fields([...readGetters(value), ...own])
    return { ...(content as object), $type: value.constructor?.name ?? 'object', $added: added }
  }

  #builtIn(value: object): Json | undefined {
    const { types } = builtin('node:util')
    if (Array.isArray(value)) return this.#list(value)
    if (types.isDate(value)) return { $type: 'Date', value: this.#text(value.toJSON() ?? 'invalid') }
    if (types.isRegExp(value)) return { $type: 'RegExp', value: this.#text(String(value)) }
    if (types.isSet(value)) return { $type: 'Set', values: sorted(this.#list(value)) }
    if (types.isMap(value)) {
      const named = [...value].every(([key, item]) => typeof key === 'string' && item !== undefined)
      if (!named) return { $type: 'Map', entries: sorted(this.#list(value)) }
      return { $type: 'Map', ...this.#fields([...value] as [string, unknown][]) }
    }
    if (!isError(value)) return undefined
    const { name, message, cause, errors, error, suppressed } = value as AggregateError & SuppressedError
    const own = Object.entries(value).filter(([key]) => key !== 'stack')
    return {
      $type: value.constructor.name,
      ...this.#fields([...Object.entries({ name, message, cause, errors, error, suppressed }), ...own]),
    }
  }

  #instance(value: { toJSON?: unknown; next?: unknown }): Json {
    const $type = value.constructor?.name ?? 'object'
    if (!isStream(value)) {
      if (typeof value.toJSON === 'function') return this.copy(value.toJSON())
      const fields = builtin('node:util').types.isTypedArray(value) ? [] : [...readGetters(value), ...readFields(value)]
      if (Symbol.iterator in value)
        return { $type, fields: this.#fields(fields), values: this.#list(value as Iterable<unknown>) }
      // An instance that has only functions keeps its state in their closure.
      if (fields.some(([, item]) => typeof item !== 'function')) return { $type, ...this.#fields(fields) }
      const text = (value as { toString(): string }).toString()
      if (!text.startsWith('[object ')) return { $type, value: this.#text(text) }
    }
    throw new TypeError(
      `The ${this.#what} holds a ${$type}, whose content cannot be read. Pass its text or data instead.`,
    )
  }

  #fields(entries: [string, unknown][]): { [key: string]: Json } {
    const copy: { [key: string]: Json } = {}
    for (const [key, item] of entries.sort((a, b) => compareText(a[0], b[0]))) {
      if (item === undefined) continue
      // One more `$` keeps a user's own `$type` apart from ours.
      const name = this.#text(key[0] === '$' && /^\$+type$/.test(key) ? `$${key}` : key)
      // Assigning to this name would set the prototype.
      if (name === '__proto__')
        Object.defineProperty(copy, name, { writable: true, enumerable: true, configurable: true })
      copy[name] = this.copy(item)
    }
    return copy
  }

  #list(items: Iterable<unknown>): Json[] {
    return Array.from(items, (item) => this.copy(item))
  }

  #binary(bytes: Buffer): Json {
    this.#spend(bytes.length)
    const encoding = builtin('node:buffer').isUtf8(bytes) ? 'utf8' : 'base64'
    return { $type: 'bytes', [encoding]: bytes.toString(encoding) }
  }

  #text(text: string): string {
    this.#spend(text.length > this.#maxBytes ? text.length : Math.max(1, Buffer.byteLength(text)))
    return text
  }

  #spend(bytes: number): void {
    this.#bytes += bytes
    if (this.#bytes <= this.#maxBytes) return
    const limit = `${this.#maxBytes / MAX_BYTES} MB`
    throw new RangeError(
      `The ${this.#what} is too large: the limit is ${limit}, and nothing is cut to fit. Assert on the part that matters.`,
    )
  }
}

function sorted(items: Json[]): Json[] {
  return items
    .map((item) => [JSON.stringify(item), item] as const)
    .sort(([a], [b]) => compareText(a, b))
    .map(([, item]) => item)
}

/** The object or list that the text spells, if it does. */
export function parseObject(text: string): Json | undefined {
  return /^\s*[[{]/.test(text) ? (parseJson(text) as Json | undefined) : undefined
}
