// Where a regular expression matches, also in JSON that is held as text.
import { everywhere } from '../core/mask.js'
import { parseObject } from '../core/plain.js'

export type Range = [start: number, end: number]

/** The end of a line or of a value, in a match. */
const RUNS_ON = /\\[nr]|"\s*[,}\]]/
/** A match that starts with a field's name is meant to go beyond one value. */
const FROM_NAME = /^\\*"?[\w -]{0,80}\\*" ?:/

/** In JSON, `/tmp/\S+` ends with its value and `Date: .*` with its line, so that neither takes later fields along. */
export function patternRanges(text: string, pattern: RegExp): Range[] {
  const written = text.includes('\\') && /[[{]\s*\\?"/.test(text) ? inJson(text, pattern) : matches(text, pattern)
  const runsOn = (range: Range): boolean => RUNS_ON.test(text.slice(...range)) && !FROM_NAME.test(text.slice(...range))
  if (!written.some(runsOn) || !parseObject(text)) return written
  const inValues = inEachValue(text, pattern, 0)
  const taken = new Uint8Array(text.length)
  for (const range of inValues) taken.fill(1, ...range)
  return [...written.filter((range) => !runsOn(range) || !taken.subarray(...range).includes(1)), ...inValues]
}

/** `escapes` is the number of backslashes before a quote at this level of JSON in JSON. */
function inEachValue(json: string, pattern: RegExp, escapes: number): Range[] {
  const backslash = 2 * escapes + 2
  const quotes = matches(json, /(?<!\\)\\*"/).filter(([start, end]) => (end - start - 1) % backslash === escapes)
  return quotes.flatMap(([, start], at) => {
    const closed = quotes[at + 1]?.[1]
    if (at % 2 === 1 || !closed || json[closed] === ':') return []
    const value = json.slice(start, closed - escapes - 1)
    const lines = value.replace(/(?<!\\)\\+[nrt]/g, (sign) =>
      (sign.length - 1) % backslash ? '\n'.repeat(sign.length) : sign,
    )
    const isJson = /^[[{]+(?:\s|\\+n){0,40}\\+".*[\]}]$/.test(value)
    const ranges = isJson ? inEachValue(value, pattern, backslash - 1) : matches(lines, pattern)
    return ranges.map(([from, to]): Range => [start + from, start + to])
  })
}

export function matches(text: string, pattern: RegExp): Range[] {
  const ranges: Range[] = []
  for (const { 0: match, index } of text.matchAll(everywhere(pattern)))
    if (match) ranges.push([index, index + match.length])
  return ranges
}

/** A pattern matches JSON as it is written, and also as if its `\n` were a line break and no letter. */
function inJson(text: string, pattern: RegExp): Range[] {
  const broken = matches(
    text.replace(/\\{1,8}[nrt]/g, ({ length }) => '\n'.repeat(length)),
    pattern,
  )
  const ends = new Set(broken.map(([, end]) => end))
  // Two backslashes are one of a path, unless the JSON has JSON in it.
  const escape = text.includes('{\\"') ? /(?<!\\)\\{1,2}[nrt]$/ : /(?<!\\)\\[nrt]$/
  const startsInEscape = ([start, end]: Range): boolean =>
    ends.has(end) && escape.test(text.slice(Math.max(0, start - 3), start + 1))
  return [...matches(text, pattern).filter((range) => !startsInEscape(range)), ...broken]
}
