// The rules read a text without its decorations and escapes.
import { ANY_NAME } from '../names.js'
import { type Found } from '../rules.js'
import { overlapping } from '../patterns.js'
import { anyOf } from '../spans.js'
import { fromJson, fromUrl, fromXml } from '../spellings.js'

/** What may stand between a name and its value and says nothing, also inside JSON. */
const BLANK = new RegExp(
  anyOf([
    // A shell's line continuation.
    /(?<= )(?:\\\r?\n|(?:\\{3}|\\{6})(?:r\\{1,2})?n)/,
    // oxlint-disable-next-line no-control-regex -- A terminal's colours.
    /(?:\x1b|\\{1,4}(?:u001b|x1[bB]))\[[\d;]{0,20}[mK]/,
    // Node prints a long text as one string for each line.
    /(?<=\\n)["'`] \+\n {0,40}["'`]/,
    // An anchor or a tag of YAML.
    /(?<=: )(?:&[\w-]{1,40}|!!str)(?= [^\s#=])/,
    // The margin of a numbered listing, a diff, a quote or grep.
    /(?<=\n|\\n)(?: {0,8}\d{1,6}(?:→|\t|\\{1,4}t)|[+>-](?=  )|[\w/-]{1,80}\.\w{1,9}-\d{1,6}-(?=  ))/,
  ]),
  'g',
)

/** Python, Go and .NET write these for quotes and brackets. Those of control characters stay. */
const UNICODE_ESCAPE = /(\\{1,8})u(?!00[01])([\da-fA-F]{4})/g

/** A string of JSON or of a program, which may be cut short. */
const STRING =
  /(?<!\\)"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?|(?<=^|[\s:=(,[])(?:'([^'\\\n]*(?:\\.[^'\\\n]*)*)'|`([^`\\\n]*(?:\\.[^`\\\n]*)*)`)/g

const NEXT_LINE = /\\n(?:$|[\s\\]|[\w.-]{3,}(?:[=:]|$))/

type Search = (text: string) => Found[]

/** Gives what `search` finds, at its places in the given text. */
export function searchPlain(given: string, search: Search): Found[] {
  const hasBlanks = ['\\', '\x1b', '\n', ': &', ': !!'].some((sign) => given.includes(sign))
  const text = hasBlanks ? given.replace(BLANK, (found) => ' '.repeat(found.length)) : given
  if (!text.includes('\\u')) return search(text)
  return searchUnescaped(text, search, UNICODE_ESCAPE, ([, slashes, hex]) => {
    const sign = String.fromCharCode(parseInt(hex!, 16))
    // Each level of JSON doubles the backslashes of a quote, and adds one.
    return sign === '"' || sign === '\\' ? '\\'.repeat(2 * slashes!.length - 1) + sign : sign
  })
}

/** Each way in which a whole text gets encoded, and what one of its escapes stands for. */
const ENCODINGS: [hint: RegExp, escapes: RegExp, spell: (escape: string) => string][] = [
  [
    /%(?:3[AD]|22|0A)/i,
    /%[2-7][\dA-F]|%0[9AD]|\+/gi,
    (escape) => (escape === '+' ? ' ' : fromUrl(escape.toUpperCase())),
  ],
  [/&(?:quot|apos|lt|#\w{2,3});/, /&(?:[a-z]{2,4}|#\w{2,3});/g, fromXml],
  [/[a-z]\\{1,8}_/, /\\{1,8}_/g, () => '_'],
  // Two quotes that are all of a value are an empty string.
  [/"\\{0,7}":|=\\{0,7}"\\{0,7}"\w/, /(\\{0,7}")\1(?!(?<=[=:] ?\1\1)[,;)}\s])/g, (pair) => pair.slice(pair.length / 2)],
]

/** Adds what shows only without URL encoding, HTML entities, Markdown's escapes or the doubled quotes of CSV. */
export function withDecoded(text: string, found: Found[], search: Search): Found[] {
  return ENCODINGS.reduce((known, [hint, escapes, spell]) => {
    if (!hint.test(text)) return known
    const isFree = freeOf(text, known)
    return [...known, ...searchUnescaped(text, search, escapes, ([escape]) => spell(escape)).filter(isFree)]
  }, found)
}

/** Makes the function that says whether a stretch of the text has nothing that was `found`. */
export function freeOf(text: string, found: Found[]): (stretch: Pick<Found, 'start' | 'end'>) => boolean {
  const isTaken = overlapping(
    text,
    found.map(({ start, end }) => [start, end]),
  )
  return ({ start, end }) => !isTaken([start, end])
}

/**
 * Searches each string that has the name of a credential, and escapes or a variable, as the text that it stands for.
 * That shows better where a value ends, so it overrules what was `found` in the string as it is written.
 */
export function withStrings(text: string, found: Found[], search: Search): Found[] {
  const inStrings = (/\\|"[A-Z\d_]+=/.test(text) ? [...text.matchAll(STRING)] : []).flatMap((match) => {
    const [inner, at] = [match[1] ?? match[2] ?? match[3]!, match.index + 1]
    if (!/\\["nt\\]|^[A-Z\d_]+=/.test(inner) || !ANY_NAME.test(inner)) return []
    const inside = searchUnescaped(inner, search, /\\(["'\\nrt/])/g, ([escape, sign]) =>
      sign === "'" ? sign : fromJson(escape),
    )
    return inside.map((one) => ({
      ...one,
      start: at + one.start,
      end: at + one.end,
      isJson: text[match.index] === '"',
    }))
  })
  const byStart = new Map(inStrings.map((one) => [one.start, one]))
  // Between other quotes, a backslash may be just that.
  const isOverruled = ({ start, end }: Found): boolean =>
    byStart.has(start) && (byStart.get(start)!.isJson || NEXT_LINE.test(text.slice(start, end)))
  return [...inStrings, ...found.filter((one) => !isOverruled(one))]
}

function searchUnescaped(
  text: string,
  search: Search,
  escapes: RegExp,
  spell: (escape: RegExpExecArray) => string,
): Found[] {
  /** For each place in the plain text, the place that it came from. */
  const origins: number[] = []
  let [plain, done] = ['', 0]
  const keepUpTo = (end: number): void => {
    plain += text.slice(done, end)
    while (done < end) origins.push(done++)
  }
  for (const escape of text.matchAll(escapes)) {
    const spelt = spell(escape)
    keepUpTo(escape.index)
    origins.push(...Array.from(spelt, () => escape.index))
    plain += spelt
    done += escape[0].length
  }
  keepUpTo(text.length + 1)
  return search(plain).map((found) => ({ ...found, start: origins[found.start]!, end: origins[found.end]! }))
}
