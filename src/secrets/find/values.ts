// Where a value in a text ends.
import { anyOf } from '../spans.js'
import { fromJson, fromXml } from '../spellings.js'
import { isScrambled, looksGenerated } from '../words.js'

export interface Place {
  name: string
  /** What stands between the name and the value. */
  link: string
  isLoose: boolean
  /** If a format of settings says where the value ends. */
  setting: Setting | undefined
  before: string
  startsLine: boolean
}

/** The value of a setting. `start` counts from where it is written, which may be with a quote. */
export interface Setting {
  start: number
  raw: string
  value: string
  isQuoted: boolean
  /** The lines around it are settings too. */
  isInFile?: boolean
}

export const bare = (raw: string, start = 0): Setting => ({ start, raw, value: raw, isQuoted: false })

const APOSTROPHE = /^(?:'\\{1,8}''|'\\{0,3}"'\\{0,3}"'|''(?!'))/

/** A value in quotes, which each level of JSON around it has escaped once more. */
export function readQuoted(text: string): { start: number; raw: string; value: string } | undefined {
  const opening =
    /^(?:\[ |[[bru@]|(?:Some|SecretStr|String::from|Secret(?:String)?::(?:new|from)|new String|\[]byte)\()?(\\{0,7})(["'`])/.exec(
      text,
    )
  // Go and Java print the values of a header in brackets, without quotes.
  const listed = /^\[((?=.{0,40}\d)(?:Token )?[\w+/=.-]{12,})]/.exec(text)?.[1]
  if (listed && looksGenerated(listed.replace('Token ', ''))) return { start: 1, raw: listed, value: listed }
  if (!opening) return undefined
  const [{ length: start }, { length: escapes }, quote] = opening as unknown as [string, string, string]
  for (let end = start, slashes = 0; end < text.length && text[end] !== '\n'; end++) {
    // A shell, YAML and SQL each have a way to put an apostrophe between two others.
    if (quote === "'" && text[end] === quote && (end > start || text[end + 1] === '\\'))
      end += APOSTROPHE.exec(text.slice(end, end + 12))?.[0].length ?? 0
    if (text[end] === quote && slashes % (2 * escapes + 2) === escapes) {
      const raw = text.slice(start, end - escapes)
      let value = quote === "'" ? raw.replace(/'\\+''|'\\*"'\\*"'|''/g, "'") : raw
      for (let level = escapes + 1; level >= 1; level >>= 1) value = fromJson(value)
      return { start, raw, value }
    }
    slashes = text[end] === '\\' ? slashes + 1 : 0
  }
  // The text was cut short inside the value.
  const raw = /^[^\s"'`\\…]{6,}(?<!\.)/.exec(text.slice(start))?.[0]
  return raw ? { start, raw, value: raw } : undefined
}

/** The text of an XML element, if it is one word that the element ends with. */
export function elementText(rest: string, link: string): { raw: string; value: string } | undefined {
  const isData = link.endsWith('[CDATA[')
  const raw = (isData ? /^\S{1,400}?(?=]]>)/ : /^[^\s<]{1,400}?(?=(?:\s|\\+[nrt]){0,400}<\/)/).exec(rest)?.[0]
  if (!raw) return undefined
  return { raw, value: isData ? raw : fromXml(raw) }
}

/** Where other text goes on without a space. A password may have any of these signs, so each needs more evidence. */
const GOES_ON = new RegExp(
  anyOf([
    // Markup, a dash, or Chinese and Japanese script.
    /<br ?\/?>|]]>|&amp;(?=\w+=)|(?<=[!-~])[–—\u3000-\u9fff\uff00-\uffef]/,
    // The next field.
    /(?<=\S{6})[,;|&](?:id|ok|db|to|[a-z]{3})=[\w./:@-]{1,200}(?![^\s,;|&"\\])/,
    /(?<=\S)[,;|&](?:[a-z][a-z_.[\]-]{3,40}(?:[A-Z][a-z]{2,20})*|[A-Z][A-Z_]{3,40})(?:%5[BD]\w*)*=/,
    /(?<=\S{6})(?:]\[[a-z]{2,30}[=\]]|[}\]]{1,9},(?:[[{]|[a-z]{2,30}:))/,
    // The next command, call or sentence.
    /(?<=\S{6})(?:(?:&&|\|{1,2}|;)(?:\.{1,2}\/[a-z]|[a-z]{2,20} [^\s#]|(?:[a-z]{4,20}|ls|sh|env|npm)(?![^\s"\\]))|,[a-z]{5,20}(?![^\s,"\\])|\)\.[a-z]{2,30}\(|\. [A-Z][a-z ])/,
  ]),
)

/** A value and the further fields of its form, which has encoded any other sign. */
export const FORM = /^[\w%+.*~!()@-]+(?:&[A-Za-z_][\w.[\]%-]*=[\w%+.*~!()@/:,-]*)+$/

/** Whether a word is one value, where it could also be a part of a command or of a sentence. */
export function isWhole(word: string): boolean {
  return !GOES_ON.test(word) && !/\\[nr](?:$|\w{3,}[=:])|[.,;)"']$|[;&]\w+=/.test(word)
}

const WORD_END = /[\s"'`]|\\+[nrt"]|<\/[\w:.-]*>|,(?:id|ok|db|to|[a-z_]{3,}):/
const FIELD_END = new RegExp(anyOf([WORD_END, /[;&](?:[A-Z]?[a-z_]{2}\w*|[A-Z_]{3,}|[a-z])=/]))
const VARIABLE_END = new RegExp(anyOf([WORD_END, /[;&][A-Z_]{3,}=/]))

/** A value without quotes ends where its surroundings say. */
export function bareValue(rest: string, { name, link, before, startsLine }: Place): string {
  const text = rest.split(GOES_ON, 1)[0]!
  const upTo = (end: RegExp): string => text.slice(0, (text.search(end) + 1 || text.length + 1) - 1)
  if (/(?:authorization|cookie)$/i.test(name))
    return /^(?:(?:[a-z]+|[a-z-]+(?:key|token)) [^\s"'`\\]+|[^\s=]{1,80}=(?:(?!cookie:)[^\r\n"'`\\])*|[^\s"'`\\]*)/i
      .exec(text)![0]
      .replace(/[,;]$/, '')
  // A URL need not escape a bracket or an apostrophe, so they end a value only if one opened the URL.
  if (/[?&]$/.test(before))
    return upTo(
      /\(\S*$/.test(before) ? /[\s&#"<>\\]|\)(?![\w%])/ : /'\S*$/.test(before) ? /[\s&#"'<>\\]/ : /[\s&#"<>\\]/,
    )
  // A default of the shell.
  if (before.endsWith('${')) return upTo(/}(?![^\s"'\\$]*})|[\s"]|\\+[nrt"]/)
  // An argument in quotes.
  const closing = link === '=' && / (\\*["'])$/.exec(before)?.[1]
  if (closing && /^(?!.*\\[nr])\S+$/.test(text.split(closing, 1)[0]!) && text.includes(closing) && !/[a-z]/.test(name))
    return text.split(closing, 1)[0]!
  // Options such as those of `mount`, and fields between bars.
  if (link === '=' && /=[^\s,]*,$/.test(before)) return upTo(/[\s,"'\\)}]/)
  if (/\w\|$/.test(before)) return upTo(/[\s|"\\]/)
  // An app password of Google.
  const groups = /^[a-z]{4}(?: [a-z]{4}){3}(?=$|[\r\n\\;<])/.exec(text)
  if (groups) return groups[0]
  if (/; ?$/.test(before)) return upTo(/[\s"'\\]|(?<!&(?:amp|lt|gt|quot|apos));/)
  // A passphrase in YAML.
  const words = startsLine && /^[a-z_]+$/.test(name) && /^[a-z]+(?: [a-z]+){2,9}(?=$|\r|\n|\\n)/.exec(text)
  if (words) return words[0]
  // The first field of a form or of a connection string. In a .env file, the whole line is the value.
  const isField = link === '=' && /[a-z]/.test(name)
  if (isField && FORM.test(upTo(WORD_END))) return upTo(/&/)
  if (startsLine)
    return upTo(isField ? /[\s"]|\\+[nrt"]|[;&][A-Z]?[a-z_]{2}\w*=/ : /[\s"]|\\+[nrt"]/).replace(
      /[,;]$|(?<=^[a-zN][\w.]*)\)[:,]?$/,
      '',
    )
  const word = upTo(link === '=' ? (isField ? FIELD_END : VARIABLE_END) : WORD_END)
  // A generated value keeps its last bracket, unless one is open. After an equals sign, it keeps a dot too.
  if (isScrambled(word) && !/[([{][^)\]}"]*$/.test(before) && !/^\$?\{.*}\W?$/.test(word))
    return word.replace(link === '=' ? /[,;]$/ : /[.,;]$/, '')
  return /^[[{$<]/.test(word) ? word.replace(/[.,;]$/, '') : word.replace(/(?<!\\)[.,;:)\]}]{1,9}$/, '')
}
