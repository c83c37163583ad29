// The rules read a text without its decorations and Unicode escapes.
import type { Found } from '../rules.js'
import { anyOf } from '../spans.js'

/** What may stand between a name and its value and says nothing, also inside JSON. */
const BLANK = new RegExp(
  anyOf([
    // A shell's line continuation.
    /(?<= )(?:\\\r?\n|(?:\\{3}|\\{6})(?:r\\{1,2})?n)/,
    // oxlint-disable-next-line no-control-regex -- A terminal's colours.
    /(?:\x1b|\\{1,4}(?:u001b|x1[bB]))\[[\d;]{0,20}[mK]/,
    // An anchor or a tag of YAML.
    /(?<=: )(?:&[\w-]{1,40}|!!str)(?= [^\s#=])/,
    // The margin of a numbered listing or of a diff.
    /(?<=\n|\\n)(?: {0,8}\d{1,6}(?:→|\t|\\{1,4}t)|[+-](?=  ))/,
  ]),
  'g',
)

/** Python, Go and .NET write these for quotes and brackets. Those of control characters stay. */
const ESCAPE = /(\\{1,8})u(?!00[01])([\da-fA-F]{4})/g

/** Gives what `search` finds, at its places in the given text. */
export function searchPlain(given: string, search: (text: string) => Found[]): Found[] {
  const hasBlanks = ['\\', '\x1b', '\n', ': &', ': !!'].some((sign) => given.includes(sign))
  const text = hasBlanks ? given.replace(BLANK, (found) => ' '.repeat(found.length)) : given
  if (!text.includes('\\u')) return search(text)

  /** For each place in the plain text, the place that it came from. */
  const origins: number[] = []
  let done = 0
  const keepUpTo = (end: number): void => {
    while (done < end) origins.push(done++)
  }
  const plain = text.replace(ESCAPE, (escape, { length }: string, hex: string, at: number) => {
    const sign = String.fromCharCode(parseInt(hex, 16))
    // Each level of JSON doubles the backslashes of a quote, and adds one.
    const spelt = sign === '"' || sign === '\\' ? '\\'.repeat(2 * length - 1) + sign : sign
    keepUpTo(at)
    origins.push(...Array.from(spelt, () => at))
    done += escape.length
    return spelt
  })
  keepUpTo(text.length + 1)
  return search(plain).map((found) => ({ ...found, start: origins[found.start]!, end: origins[found.end]! }))
}
