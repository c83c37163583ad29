// Where a value in a text ends.
import { anyOf, fromJson } from './spans.js'

export interface Place {
  name: string
  /** What stands between the name and the value. */
  link: string
  isLoose: boolean
  before: string
  startsLine: boolean
}

/** A value in quotes, which each level of JSON around it has escaped once more. */
export function readQuoted(text: string): { start: number; raw: string; value: string } | undefined {
  const opening = /^(?:[[bru@]|(?:Some|SecretStr)\()?(\\{0,7})(["'`])/.exec(text)
  if (!opening) return undefined
  const [{ length: start }, { length: escapes }, quote] = opening as unknown as [string, string, string]
  for (let end = start, slashes = 0; end < text.length && text[end] !== '\n'; end++) {
    if (text[end] === quote && slashes % (2 * escapes + 2) === escapes) {
      const raw = text.slice(start, end - escapes)
      let value = raw
      for (let level = escapes + 1; level >= 1; level >>= 1) value = fromJson(value)
      return { start, raw, value }
    }
    slashes = text[end] === '\\' ? slashes + 1 : 0
  }
  // The text was cut short inside the value.
  const raw = /^[^\s"'`\\…]{6,}(?<!\.)/.exec(text.slice(start))?.[0]
  return raw ? { start, raw, value: raw } : undefined
}

/** Where other text goes on without a space. A password may have any of these signs, so each needs more evidence. */
const GOES_ON = new RegExp(
  anyOf([
    // Markup, a dash, or Chinese and Japanese script.
    /<br ?\/?>|]]>|&amp;|(?<=[!-~])[–—\u3000-\u9fff\uff00-\uffef]/,
    // The next field.
    /(?<=\S{6})(?:[,;|&](?:id|ok|db|to|[a-z]{2}[a-z_]{1,30})=[\w./:@-]{1,200}(?![^\s,;|&"\\])|]\[[a-z]{2,30}[=\]]|[}\]]{1,9},(?:[[{]|[a-z]{2,30}:))/,
    // The next command, call or sentence.
    /(?<=\S{6})(?:(?:&&|\|{1,2}|;)(?:\.{1,2}\/[a-z]|[a-z]{2,20} [^\s#])|\)\.[a-z]{2,30}\(|\. [A-Z][a-z ])/,
  ]),
)

/** A value without quotes ends where its surroundings say. */
export function bareValue(rest: string, { name, link, before, startsLine }: Place): string {
  const text = rest.split(GOES_ON, 1)[0]!
  const upTo = (end: RegExp): string => text.slice(0, (text.search(end) + 1 || text.length + 1) - 1)
  if (/(?:authorization|cookie)$/i.test(name))
    return /^(?:[a-z]+ [^\s"'`\\]+|[^\s=]{1,80}=(?:(?!cookie:)[^\r\n"'`\\])*|[^\s"'`\\]*)/i.exec(text)![0]
  if (/[?&]$/.test(before)) return upTo(/[\s&#"'<>\\)]/)
  if (/; ?$/.test(before)) return upTo(/[\s;"'\\]/)
  // A passphrase in YAML.
  const words = startsLine && /^[a-z_]+$/.test(name) && /^[a-z]+(?: [a-z]+){2,9}(?=$|\r|\n|\\n)/.exec(text)
  if (words) return words[0]
  // The first field of a form or of a connection string. In a .env file, the whole line is the value.
  const isField = link === '=' && /[a-z]/.test(name)
  if (startsLine)
    return upTo(isField ? /[\s"]|\\+[nrt"]|[;&][A-Z]?[a-z_]{2}\w*=/ : /[\s"]|\\+[nrt"]/).replace(/[,;]$/, '')
  const ends = [/[\s"'`]|\\+[nrt"]|<\/[\w:.-]*>|,(?:id|ok|db|to|[a-z_]{3,}):/]
  if (link === '=') ends.push(/[;&](?:[A-Z]?[a-z_]{2}\w*|[A-Z_]{3,}|[a-z])=/)
  const word = upTo(new RegExp(anyOf(ends)))
  return /^[[{$<]/.test(word) ? word.replace(/[.,;]$/, '') : word.replace(/[.,;:)\]}]{1,9}$/, '')
}
