// Where a value stands in a text, and how stretches of a text are replaced.
import { MARKER } from '../core/markers.js'
import { everywhere } from '../core/mask.js'

export type Range = [start: number, end: number]

export interface Span {
  start: number
  end: number
  /** Nothing leaves the text as it is. */
  replacement(): string | undefined
}

/** The source of a pattern that matches what any of these does. */
export const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|')

const inJson = (value: string): string => JSON.stringify(value).slice(1, -1)

/** How a value may be written in a longer text. Pins hold these names. */
export const SPELLINGS = {
  plain: (value: string) => value,
  json: inJson,
  jsonTwice: (value: string) => inJson(inJson(value)),
  // As Python writes JSON.
  ascii: (value: string) =>
    inJson(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  url: (value: string) => encodeURIComponent(value.toWellFormed()),
  form: (value: string) => new URLSearchParams({ '': value }).toString().slice(1),
}

export type Spelling = keyof typeof SPELLINGS

/** Whether text is an object or a list in JSON, judging by its start. */
export const isJsonText = (text: string): boolean => /^\s*[[{]\s*["{]/.test(text)

/** What a stretch of a JSON string stands for. */
export function fromJson(raw: string): string {
  return raw.replace(/\\(?:["\\/nrt]|u[\da-fA-F]{4})/g, (escape) => JSON.parse(`"${escape}"`) as string)
}

/** Every match that is not empty. A text counts in each of its spellings. */
export function rangesOf(text: string, pattern: string | RegExp): Range[] {
  const ranges: Range[] = []
  if (typeof pattern !== 'string') {
    for (const { 0: match, index } of text.matchAll(everywhere(pattern)))
      if (match) ranges.push([index, index + match.length])
  } else if (pattern && text.length >= pattern.length) {
    const hasOthers = /[^\w.-]/.test(pattern) && /[\\%+]/.test(text)
    for (const spelt of hasOthers ? new Set(Object.values(SPELLINGS).map((spell) => spell(pattern))) : [pattern])
      for (let at = 0; (at = text.indexOf(spelt, at)) >= 0;) ranges.push([at, (at += spelt.length)])
  }
  return ranges
}

/** Where a value stands. A short one counts only as a word of its own. */
export function occurrences(text: string, value: string): Range[] {
  const ranges = rangesOf(text, value)
  if (value.length >= 8) return ranges
  return ranges.filter(
    ([start, end]) =>
      !/(?<!\\|%[\dA-F])[A-Za-z\d]$/.test(text.slice(Math.max(0, start - 3), start)) &&
      !/[A-Za-z\d]/.test(text[end] ?? ''),
  )
}

/** A span inside another, or inside a marker, is dropped. Two that overlap are both replaced. */
export function replaceSpans(text: string, spans: Span[]): string {
  const markers = rangesOf(text, MARKER).map(([start, end]) => ({
    start,
    end,
    replacement: () => text.slice(start, end),
  }))
  let result = ''
  let done = 0
  for (const span of [...markers, ...spans].sort((a, b) => a.start - b.start || b.end - a.end)) {
    const replacement = span.end > done ? span.replacement() : undefined
    if (replacement === undefined) continue
    result += text.slice(done, Math.max(done, span.start)) + replacement
    done = span.end
  }
  return result + text.slice(done)
}
