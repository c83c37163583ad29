// Where a regular expression matches, also in JSON that is held as text.
import { everywhere } from '../core/mask.js'

export type Range = [start: number, end: number]

/** The end of a line or of a value, in a match. */
const RUNS_ON = /\\[nr]|"\s*[,}\]]/
/** A match that starts with a field's name is meant to go beyond one value. */
const FROM_NAME = /^\\*"?[\w -]{0,80}\\*" ?:/

/** In JSON, `/tmp/\S+` ends with its value and `Date: .*` with its line, so that neither takes later fields along. */
export function patternRanges(text: string, pattern: RegExp): Range[] {
  const written = text.includes('\\') && /[[{]\s*\\?"/.test(text) ? inJson(text, pattern) : matches(text, pattern)
  const runsOn = (range: Range): boolean => RUNS_ON.test(text.slice(...range)) && !FROM_NAME.test(text.slice(...range))
  if (!written.some(runsOn)) return written
  // No string of JSON has several lines, so a stray quote in the text around it spoils only its own line.
  const inStrings = matches(text, /.+/).flatMap(([start, end]) =>
    shifted(inEachString(text.slice(start, end), pattern, 0), start),
  )
  const isInString = overlapping(text, inStrings)
  // One that starts in the words before the JSON is meant to take it along.
  const isOverruled = (range: Range): boolean =>
    runsOn(range) &&
    isInString(range) &&
    (isInString([range[0], range[0] + 1]) || /^[^\s"]*"/.test(text.slice(...range)))
  return [...written.filter((range) => !isOverruled(range)), ...inStrings]
}

/** Makes the function that says whether a stretch of the text overlaps any of these. */
export function overlapping(text: string, ranges: Range[]): (range: Range) => boolean {
  const taken = new Uint8Array(text.length)
  for (const range of ranges) taken.fill(1, ...range)
  return (range) => taken.subarray(...range).includes(1)
}

const shifted = (ranges: Range[], by: number): Range[] => ranges.map(([start, end]) => [start + by, end + by])

/** `escapes` is the number of backslashes before a quote at this level of JSON in JSON. */
function inEachString(json: string, pattern: RegExp, escapes: number): Range[] {
  const backslash = 2 * escapes + 2
  const quotes = matches(json, /(?<!\\)\\*"/).filter(([start, end]) => (end - start - 1) % backslash === escapes)
  return quotes.flatMap(([, start], at) => {
    const closed = quotes[at + 1]?.[1]
    if (at % 2 === 1 || !closed) return []
    const value = json.slice(start, closed - escapes - 1)
    const lines = value.replace(/(?<!\\)\\+[nr]/g, (sign) =>
      (sign.length - 1) % backslash ? '\n'.repeat(sign.length) : sign,
    )
    const isJson = /^[[{]+(?:\s|\\+n){0,40}\\+".*[\]}]$|^\\+"(?=.*\\n).*"$/.test(value)
    const ranges = isJson ? inEachString(value, pattern, backslash - 1) : matches(lines, pattern)
    return shifted(ranges, start)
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
