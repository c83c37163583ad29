// The one walk that replaces secrets and ignored text in JSON.
import { escapeMarkers, IGNORED, isMarker, REDACTED } from '../core/markers.js'
import { type Json, mapChildren, mapKeys } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import { type Place, placesIn, secretsAt } from './find/in-data.js'
import { findSecrets } from './find/in-text.js'
import { type Found, type Secrecy, UNGUESSABLE_LENGTH, type ValueTest } from './rules.js'
import { isDistinct } from './words.js'
import { occurrences, type Range, rangesOf, replaceSpans, type Span } from './spans.js'
import { fromJson, isJsonText } from './spellings.js'

/** Text, or regular expressions, to keep out of judge prompts, pins, baselines and reports. */
export type RedactPatterns = readonly (string | RegExp)[]

export interface Hiding {
  /** Gives the text that stands in for a secret, or nothing to leave it. `isNamed` says that `redact` matched it. */
  mark(value: string, secrecy: NonNullable<Secrecy>, isNamed?: boolean): string | undefined
  redact?: RedactPatterns
  ignore?: RegExp[]
  markIgnored?(value: string): string
  /** Values to replace wherever they stand, each with its stand-in. */
  known?: Map<string, string>
  /** Values that another match must not cut in two, since half a secret could not be found later. */
  unbroken?(): Map<string, string>
  /** Replaces only what is `known`. */
  onlyKnown?: boolean
}

/** Each is looked for in every text. */
const MAX_REPEATED = 100

/** Whether text is an image, a sound or a vector, in which a pattern could match only by chance. */
export function isEncodedBytes(text: string): boolean {
  // That start is of a PEM file.
  return text.length >= 1024 && !/^LS0tLS1CRUdJTi|[^A-Za-z\d+/=]/.test(text.replace(/^data:[\w/.+-]+;base64,/, ''))
}

/** Whether text is such bytes, or a model's signed or encrypted reasoning, in which a short match is chance. */
export function isOpaque(text: string): boolean {
  return isEncodedBytes(text) || (text.length >= 256 && /^(?=.{0,63}[A-Z])[\w+/-]+=*$/.test(text))
}

/** Users' data, made unlike any marker. Do this once, before anything is hidden in it. */
export function escaped(json: Json): Json {
  const text = typeof json === 'string' ? json : JSON.stringify(json)
  const safe = escapeMarkers(text)
  return safe === text ? json : typeof json === 'string' ? safe : (JSON.parse(safe) as Json)
}

/** Replaces the secrets in JSON, and leaves its markers alone. One that its place gave away goes from other places too. */
export function hide(json: Json, hiding: Hiding): Json {
  const found = (hiding.known ??= new Map())
  const before = found.size
  // Most of what is judged is one text with nothing to hide.
  if (typeof json === 'string' && !hasPatterns(hiding) && findSecrets(json).length === 0) return json
  const noting: Hiding = {
    ...hiding,
    known: before > 0 ? new Map(found) : undefined,
    mark(value, secrecy, isNamed) {
      const marker = hiding.mark(value, secrecy, isNamed)
      // A password that is also a suspect elsewhere must not keep the suspect's hash.
      const isNews = found.has(value) ? secrecy === 'secret' : found.size < before + MAX_REPEATED
      if (marker && isDistinct(value) && isNews) found.set(value, marker)
      return marker
    },
  }
  const hidden = walk(json, noting)
  return found.size === before ? hidden : walk(json, { ...hiding, known: found })
}

const hasPatterns = ({ redact, ignore, known }: Hiding): boolean =>
  Boolean(redact?.length || ignore?.length || known?.size)

function walk(root: Json, hiding: Hiding): Json {
  if (typeof root === 'string') return hideInText(root, hiding)
  // The same few keys come up again and again. `ignore` is for values only.
  const keys = new Map<string, string>()
  const keyHiding = { ...hiding, ignore: undefined }
  const hideKey = (key: string): string => keys.getOrInsertComputed(key, () => hideInText(key, keyHiding))

  const visit = (json: Json, place: Place): Json => {
    if (json === null || typeof json === 'boolean' || json === '') return json
    const { field, test } = place
    if (typeof json === 'string') return hideInText(json, field === '$type' ? keyHiding : hiding, place)
    if (typeof json === 'number')
      return test || hasPatterns(hiding) ? (hideNumber(String(json), hiding, test) ?? json) : json
    const placeOf = hiding.onlyKnown ? (key: string): Place => ({ field: key }) : placesIn(json, place)
    const copy = mapChildren(json, (child, key) => visit(child, placeOf(key)))
    if (!isRecord(copy) || Object.keys(json).every((key) => hideKey(key) === key)) return copy
    return mapKeys(copy as Record<string, Json>, hideKey)
  }
  return visit(root, { field: '' })
}

/** A regular expression is for text: it would match counts and amounts too. */
function hideNumber(digits: string, hiding: Hiding, test?: ValueTest): string | undefined {
  const secrecy = test?.(digits)
  if (secrecy) return hiding.mark(digits, secrecy)
  return hiding.redact?.includes(digits) ? hiding.mark(digits, 'secret', true) : hiding.known?.get(digits)
}

const sureFirst = (a: Found, b: Found): number => Number(b.secrecy === 'secret') - Number(a.secrecy === 'secret')

/** Every match is found in the text as it came, so that no replacement hides a secret from the next rule. */
function hideInText(text: string, hiding: Hiding, place?: Place): string {
  const { redact = [], ignore = [], markIgnored = () => IGNORED } = hiding
  const isNoise = isOpaque(text)
  let found = hiding.onlyKnown || isEncodedBytes(text) ? [] : findSecrets(text)
  if (isNoise) found = found.filter(({ start }) => start === 0)
  if (place && !isMarker(text)) found.push(...secretsAt(text, place))
  if (found.length === 0 && !hasPatterns(hiding)) return text

  const spans: Span[] = []
  const add = (ranges: Range[], replace: (match: string) => string | undefined): void => {
    for (const [start, end] of ranges)
      if (!isNoise || end - start >= UNGUESSABLE_LENGTH)
        spans.push({ start, end, replacement: () => keepingJson(replace(text.slice(start, end)), text, [start, end]) })
  }
  const plain = isJsonText(text) ? fromJson : (match: string) => match
  // Of two matches with the same extent, the earlier in this order counts.
  for (const pattern of ignore) add(rangesOf(text, pattern), (match) => markIgnored(plain(match)))
  for (const pattern of redact)
    add(rangesOf(text, pattern), (match) =>
      hiding.mark(typeof pattern === 'string' ? pattern : plain(match), 'secret', true),
    )
  for (const [value, marker] of hiding.known ?? []) add(occurrences(text, value), () => marker)
  for (const { start, end, value, secrecy } of found.toSorted(sureFirst))
    add([[start, end]], (match) => hiding.mark(match === value ? plain(value) : value, secrecy))
  if (spans.length === 0) return text
  for (const [value, marker] of hiding.unbroken?.() ?? []) {
    const isCut = ([from, to]: Range): boolean =>
      spans.some(({ start, end }) => start < to && end > from && (start > from || end < to))
    add(occurrences(text, value).filter(isCut), () => marker)
  }
  return replaceSpans(text, spans)
}

/** The app may parse this text, so what stands for a number in JSON gets quotes like those of its name. */
function keepingJson(standIn: string | undefined, text: string, [start, end]: Range): string | undefined {
  if (standIn !== REDACTED || !/^\d+[\s,}\\]/.test(text.slice(start, end + 1))) return standIn
  const quote = /(\\*"): ?$/.exec(text.slice(Math.max(0, start - 10), start))?.[1] ?? ''
  return quote + standIn + quote
}
