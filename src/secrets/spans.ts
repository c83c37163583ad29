// Where a value stands in a text, and how stretches of a text are replaced.
import { MARKER } from '../core/markers.js'
import { matches, patternRanges, type Range } from './patterns.js'
import { anySpelling, SPELLINGS } from './spellings.js'

export type { Range }

export interface Span {
  start: number
  end: number
  /** Nothing leaves the text as it is. */
  replacement(): string | undefined
}

/** The source of a pattern that matches what any of these does. */
export const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|')

/** A pattern for more signs than this would be slow to make. */
const MAX_SIGNS = 300

/** Every match that is not empty. A text counts however it is escaped. */
export function rangesOf(text: string, pattern: string | RegExp): Range[] {
  if (typeof pattern !== 'string') return patternRanges(text, pattern)
  if (!pattern || text.length < pattern.length / 2) return []
  const pieces = /[\\%+&\n$']/.test(text) ? pattern.split(/[^A-Za-z\d]/) : [pattern]
  if (!pieces.slice(0, MAX_SIGNS).every((piece) => text.includes(piece))) return []
  if (pieces.length > 1 && pieces.length <= MAX_SIGNS) return matches(text, anySpelling(pattern))
  const ranges: Range[] = []
  for (const spelt of new Set([pattern, SPELLINGS.json(pattern)]))
    for (let at = 0; (at = text.indexOf(spelt, at)) >= 0;) ranges.push([at, (at += spelt.length)])
  return ranges
}

/** Where a value stands. A short one counts only as a word of its own. */
export function occurrences(text: string, value: string): Range[] {
  const ranges = rangesOf(text, value)
  if (value.length >= 8) return ranges
  return ranges.filter(
    ([start, end]) =>
      !/(?<!\\|%[\dA-F])[A-Za-z\d]$/.test(text.slice(Math.max(0, start - 3), start)) &&
      !/[A-Za-z\d]/.test(text[end] ?? '') &&
      // Nor is a number the start or the end of a longer one.
      ![end, start - 1].some((at) => /^\d[.]\d$/.test(text.slice(at - 1, at + 2))),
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
