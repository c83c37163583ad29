// A model repeats what it was told. Where that was ignored or secret, the pin notes its place in the request, and the app
// gets whatever stands there in this run.
import { IGNORED, isSure, REDACTED, unescapeMarkers } from '../../core/markers.js'
import { once } from '../../core/once.js'
import { type Json, mapChildren, parseObject } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'
import { escaped, hide, type Hiding, isOpaque, type RedactPatterns } from '../../secrets/hide.js'
import { markIfSure } from '../../secrets/redact.js'
import { isDefaultPassword } from '../../secrets/variables.js'
import { isDistinct, isWords, looksGenerated } from '../../secrets/words.js'
import { occurrences, type Range, replaceSpans } from '../../secrets/spans.js'
import { fromUrl, isJsonText, type Spelling, SPELLINGS } from '../../secrets/spellings.js'
import { ARGUMENTS, type Scrub } from './events.js'
import { type MaskedRequest, NUMBERED, type Taken } from './pinned-request.js'

/** For each numbered marker of an answer, how the value was written, any new indent, and the place that it repeats. */
export type Echoes = Record<string, `${Written} ${string}`>

type Written = `${Spelling}${number | ''}` | 'number'

/** Fields of the protocol, in which a value could come up only by chance. */
const PROTOCOL = /^(?:type|role|object|model|status|index|created(?:_at)?|usage(?:Metadata)?|(?:finish|stop)_?reason)$/i
const MIN_LENGTH = 4
const MIN_WORD_LENGTH = 6
const MAX_LABELLED = 200

interface Source {
  place: string
  text: string
  marker: string
  /** It is only one word of what was ignored. */
  isWord?: boolean
}

/** A model may write a secret without the escapes of a shell, SQL or Docker Compose, or without those of a URL. */
function unescaped(secret: string): string[] {
  return [secret.replace(/\\(\W)|([$'])\2/g, '$1$2'), fromUrl(secret)]
}

/** The texts that an answer could repeat, with those inside an ignored object. */
function repeatable(places: Map<string, Taken>): Source[] {
  const all: Source[] = []
  for (const [root, { value, marker }] of places) {
    const visit = (json: Json, place: string): Json => {
      const inner = typeof json === 'string' ? (parseObject(json) ?? json) : json
      if (typeof json === 'string' || typeof json === 'number')
        all.push({ place, text: marker === IGNORED ? String(json) : String(json).trim(), marker })
      return mapChildren(inner, (child, key) => visit(child, `${place}/${key}`))
    }
    visit(value, root)
    if (isSure(marker) && typeof value === 'string')
      all.push(...unescaped(value.trim()).map((text, at) => ({ place: `${root}/!${at}`, text, marker })))
    // A model may write a number with zeros at its end, as the tool did.
    if (marker === IGNORED && typeof value === 'number' && String(value).length >= MIN_LENGTH)
      all.push(...[1, 2].map((digits) => ({ place: `${root}/.${digits}`, text: value.toFixed(digits), marker })))
    // Or a hash or a UUID in capitals.
    if (marker === IGNORED && typeof value === 'string' && /^[\da-f-]{16,128}$/.test(value))
      all.push({ place: `${root}/^`, text: value.toUpperCase(), marker })
    // A pattern may take in a label too, as in `Order id: ord_71`.
    const words =
      marker === IGNORED && typeof value === 'string' && value.length <= MAX_LABELLED ? value.split(/[^\w-]+/) : []
    if (words.length > 1)
      all.push(...words.map((text, at) => ({ place: `${root}/~${at}`, text, marker, isWord: true })))
  }
  return all
}

/** Of an ignored object, only the values that look like ids are. */
function isTelling({ text, marker, isWord }: Source, isWhole: boolean): boolean {
  if (text.length < (isWord ? MIN_WORD_LENGTH : MIN_LENGTH)) return false
  if (isDefaultPassword(text)) return false
  return marker !== IGNORED || (isWhole ? /[^a-z]|.{8}/.test(text) : /\d/.test(text) || looksGenerated(text))
}

/** What a model makes up for an example or a label, such as `postgres`, `my-api-key` and `Test1234!`. */
function isExample(value: string): boolean {
  if (/^(?:my|your|super)(?:secret|secure|strong|password|key)+$|EXAMPLE(?:KEY)?$/.test(value)) return true
  if (/^[A-Z]?[a-z]{2,8}[-_@]?123(?:4|45|456)?!?$/.test(value)) return true
  const words = value.replace(/[-_]?(?:123456?|1234|\d{1,3})(?!\d)|!$/g, '')
  return /^\p{L}{1,10}$/u.test(value) ? isWords(value) : isWords(words) && /key|token|secret|pass/i.test(words)
}

/** By the number of backslashes before the quote that opens a string. */
const BY_ESCAPES: Record<number, Spelling> = { 0: 'json', 1: 'jsonTwice', 3: 'jsonThrice' }

const indented = (value: string, indent: number): string => value.replace(/\n[ \t]*/g, `\n${' '.repeat(indent)}`)

/** Where several spellings agree, the surroundings decide, since another run's value may need escapes. */
function spellingOf(value: string, text: string, [start, end]: Range): Written {
  const [before, match] = [text.slice(Math.max(0, start - 300), start), text.slice(start, end)]
  const escapes = /": ?(\\*)"(?:[^"\\]|\\+[^"\\])*$/.exec(before)?.[1]
  const inJson = BY_ESCAPES[escapes?.length ?? -1] ?? (isJsonText(text) ? 'json' : 'plain')
  const isElement = /<[\w:]+>$/.test(before) && text.startsWith('</', end)
  const usual = /:\/\/(?:[^\s/:"]*:|[^\s"]*[?&][\w-]+=)$/.test(before) ? 'url' : isElement ? 'html' : inJson
  const named = (spelt: string): Spelling | undefined =>
    ([usual, inJson, ...Object.keys(SPELLINGS)] as Spelling[]).find((name) => SPELLINGS[name](spelt) === match)
  const indent = /(?:\n|\\n)( *)/.exec(match)?.[1]!.length
  return named(value) ?? (indent === undefined ? usual : `${named(indented(value, indent)) ?? usual}${indent}`)
}

function withKeys(json: Json, change: (key: string) => string | number): Json {
  return isRecord(json)
    ? Object.fromEntries(Object.entries(json).map(([key, child]) => [change(key), child as Json]))
    : json
}

/** They spell the answer again, token by token. */
function withoutLogprobs(json: Json): Json {
  return mapChildren(json, (child, key) =>
    /^logprobs(?:Result)?$/.test(key) ? (Array.isArray(child) ? [] : null) : withoutLogprobs(child),
  )
}

/** Makes the function that turns an answer into what is pinned. `echoes()` is nothing if that is what the app gets too. */
export function answerScrub(
  { pinned: request, places: placesOf }: MaskedRequest,
  redact: RedactPatterns,
  secrets: string[],
  /** The secrets that only answers held. A provider that remembers may repeat one without its name. */
  withheld = new Set<string>(),
): { scrub: Scrub; echoes(): Echoes | undefined } {
  const places = placesOf()
  const sources = new Map<string, Source>()
  for (const source of repeatable(places)) sources.getOrInsert(source.text, source)
  const asked = once(() => JSON.stringify(request))
  const isShown = (text: string): boolean => occurrences(asked(), text).length > 0
  // What the request also shows openly is the same in every run, and the answer may mean that one.
  const distinct = [...sources.values()].filter(
    (source) => isTelling(source, places.has(source.place)) && !isShown(source.text),
  )
  const hidden = [
    ...secrets,
    ...withheld.values().filter((secret) => !isShown(secret)),
    ...distinct.flatMap(({ text, marker }) => (isSure(marker) && text.length >= 8 ? text : [])),
  ]

  let echoes: Echoes | undefined
  const numbers = new Map<string, number>()
  const markerOf = ({ place, marker }: Source, spelling: Written): string => {
    const at = numbers.getOrInsert(`${spelling} ${place}`, numbers.size)
    ;(echoes ??= {})[at] = `${spelling} ${place}`
    return `[${marker === IGNORED ? 'ignored' : 'redacted'}:${at}]`
  }
  const markText = (text: string): string =>
    replaceSpans(
      text,
      distinct.flatMap((source) =>
        occurrences(text, source.text)
          .filter(([start, end]) => end - start >= 8 || !isOpaque(text))
          .map(([start, end]) => ({
            start,
            end,
            replacement: () => markerOf(source, spellingOf(source.text, text, [start, end])),
          })),
      ),
    )
  const markEchoes = (json: Json, isApps = false): Json => {
    if (typeof json === 'string') return markText(json)
    const source = typeof json === 'number' && sources.get(String(json))
    if (source) return distinct.includes(source) ? markerOf(source, 'number') : json
    const copy = mapChildren(json, (child, key) =>
      !isApps && PROTOCOL.test(key) ? child : markEchoes(child, isApps || ARGUMENTS.has(key)),
    )
    return isApps ? withKeys(copy, markText) : copy
  }
  const mark: Hiding['mark'] = (value, secrecy, isNamed) => {
    const source = sources.get(value)
    if (source) return markerOf(source, 'plain')
    const capitalised = distinct.find(({ text }) => text.toLowerCase() === value)
    if (capitalised) return markerOf(capitalised, 'lowerCase')
    // An echo with a few signs around it.
    if (value.search(NUMBERED) >= 0 && !/[A-Za-z\d]{6}/.test(value.replace(NUMBERED, ' '))) return undefined
    // A mere suspect is the model's own word, and the app must get it. So must it get what its own request shows openly.
    const isOpen = (!isNamed && isExample(value)) || isShown(value)
    const marker = isOpen ? undefined : markIfSure(value, secrecy)
    if (marker && isDistinct(value)) withheld.add(value)
    return marker
  }
  const scrub: Scrub = (json) => {
    const safe = escaped(json)
    if (safe !== json) echoes ??= {}
    const known = new Map(hidden.map((secret) => [secret, REDACTED]))
    const pinned = hide(distinct.length > 0 ? markEchoes(safe) : safe, { redact, known, mark })
    const text = JSON.stringify(pinned)
    return text.includes('"logprobs') && text.includes('[redacted') ? withoutLogprobs(pinned) : pinned
  }
  return { scrub, echoes: () => echoes }
}

/** The answer with this run's values. They are noted in `repeated`, since the app will send them back. */
export function withEchoes(
  answer: Json,
  echoes: Echoes,
  places: Map<string, Taken>,
  repeated: Map<string, string>,
): Json {
  const sources = new Map(repeatable(places).map((source) => [source.place, source]))
  const fill = (text: string): string | number => {
    let isNumber = false
    const filled = text.replace(NUMBERED, (_, kind: string, at: string) => {
      const [, spelling, indent, place = ''] = /^([a-zA-Z]+)(\d*) (.*)/s.exec(echoes[at] ?? '') ?? []
      const source = sources.get(place)
      if (!source) return kind === 'ignored' ? IGNORED : REDACTED
      if (source.text.length >= MIN_LENGTH) repeated.set(source.text, source.marker)
      isNumber = spelling === 'number' && Number.isFinite(Number(source.text))
      return (SPELLINGS[spelling as Spelling] ?? String)(indent ? indented(source.text, Number(indent)) : source.text)
    })
    return isNumber ? Number(filled) : filled
  }
  const visit = (json: Json): Json => (typeof json === 'string' ? fill(json) : withKeys(mapChildren(json, visit), fill))
  return JSON.parse(unescapeMarkers(JSON.stringify(visit(answer)))) as Json
}
