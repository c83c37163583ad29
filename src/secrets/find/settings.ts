// In a .env file, in YAML and in a connection string, the format says where a value ends, whatever signs it has.
import { fromJson } from '../spellings.js'
import { isChosen, isWords } from '../words.js'
import { GOES_ON } from './values.js'

export interface Setting {
  start: number
  raw: string
  value: string
  isQuoted: boolean
}

/** How far to look for the lines around a value. */
const REACH = 400

const bare = (start: number, raw: string): Setting => ({ start, raw, value: raw, isQuoted: false })

/** The value that starts at `at`, with `rest`. Nothing if the text around it is in none of these formats. */
export function readSetting(text: string, at: number, rest: string): Setting | undefined {
  const before = text.slice(Math.max(0, at - 200), at)
  const lead = before.slice(before.lastIndexOf('\n') + 1)
  if (/(?:=|:\/\/)[^;]*; ?[\w ]+=$/.test(lead)) return readField(rest, at, lead)
  // The first field of a connection string.
  if (/(?:^|["'=])(?:Password|Pwd|PWD)=$/.test(lead) && /^.*;[A-Z][\w ]+=/.test(rest)) return readField(rest, at, lead)
  // Fields with spaces between them, as PostgreSQL and many logs have.
  const spaced = /\w=\S+(?<!,) \w+=$/.test(lead) && /^(?!\\*["'])(?:(?!\\n)[!-~])+(?=( \w+=)|\r?\n|$)/.exec(rest)
  if (spaced && (spaced[1] || (!OPENED.test(lead) && isWhole(spaced[0])))) return bare(at, spaced[0])
  return readLine(text, at, lead, rest)
}

/** What has one of these may stand in quotes or brackets. */
const OPENED = /["'`([<]/

/** Where nothing says that a word is a setting's whole value, it may be a part of a command or of a sentence. */
const isWhole = (word: string): boolean =>
  !GOES_ON.test(word) && !/\\[nr](?:$|\w{3,}[=:])|[.,;)"']$|[;&]\w+=/.test(word)

const ENCLOSED = /^(?:"(?:[^"\n]|"")+"|'(?:[^'\n]|'')+'|\{(?:[^}\n]|}})+})(?=;|$|["'`\s])/

/** Whether a program puts the password here, as in `{password}` and `'+pw+'`, or the closing sign belongs to other text. */
function isOpen(enclosed: string, next: string | undefined): boolean {
  const inner = enclosed.slice(1, -1)
  if (!enclosed.startsWith('{')) return /^[ ,)].* |^\+[\w.]+\+$/.test(inner)
  return (
    inner.length <= 3 || (isWords(inner) && /pass|pw|secret/i.test(inner)) || (next !== ';' && /;[\w ]+=/.test(inner))
  )
}

/** A field of a connection string. Inside quotes or braces, the closing sign is doubled. */
function readField(rest: string, at: number, lead: string): Setting | undefined {
  const enclosed = ENCLOSED.exec(rest)?.[0]
  if (enclosed && !isOpen(enclosed, rest[enclosed.length])) {
    const [raw, closing] = [enclosed.slice(1, -1), enclosed.at(-1)!]
    return { start: at + 1, raw, value: raw.replaceAll(closing + closing, closing), isQuoted: true }
  }
  const phrase = rest.split(/[;\r\n]/, 1)[0]!
  if (isChosen(phrase)) return bare(at, phrase)
  const [, word, end] =
    /^(?!\\*["']|\{[^;]*}(?:;|$))((?:&(?:amp|lt|gt|quot|apos);|(?!\\n\w+[=:])[!-:<-~\xa1-\xff])+)(;|\r?\n|$)/.exec(
      rest,
    ) ?? []
  return word && (!OPENED.test(lead) || (end === ';' && !word.includes('"'))) ? bare(at, word) : undefined
}

const VARIABLE = /^[ \t]*(?:export |- ["']?)?[A-Z][A-Z\d_]*=$/
const LEAD = /^[ \t]*(?:export |- )?[\w.-]+(?:: +| ?= ?)$/
/** In code, such a line would end in a comma or a bracket. */
const SETTING_LINE = /^[ \t]*(?:export |- ["']?)?[\w.-]+(?::(?: .*)?| ?=.*)(?<![,;{([])$|^\[[\w .-]+]$/
const QUOTED = /^(?:"((?:[^"\\]|\\.)*|[^"]*)"|'((?:[^']|'')*)'|`([^`]*)`)$/
const ITEM_OF_CODE = /^[\w.$?!'"[\]()<>|]*(?:[,;\\]|\):)$/
const NEXT_FIELD = /[,;|&][a-z][a-z_.[\]-]+=/

/** A value that fills the rest of its line without a space. `lead` is the line up to it. */
function readLine(text: string, at: number, lead: string, rest: string): Setting | undefined {
  const isVariable = VARIABLE.test(lead)
  if (!isVariable && !LEAD.test(lead)) return undefined
  const phrase = rest.split(/\r?\n/, 1)[0]!
  if (isChosen(phrase)) return bare(at, phrase)
  const [line, word] = /^([!-~\xa1-\xff]+)(?:[ \t]+#.*|[ \t]*)(?=\r?\n|$)/.exec(rest) ?? []
  // Markup may end a line too.
  if (!line || !word || /<\/?[a-z]{1,6}\/?>$/.test(word)) return undefined
  // Docker Compose puts a name and its value in one pair of quotes.
  const opening = /["']/.exec(lead)?.[0] ?? ''
  const quoted = QUOTED.exec(opening + word)
  if (quoted) {
    const raw = quoted[1] ?? quoted[2] ?? quoted[3]!
    const value = quoted[1] === undefined ? raw.replaceAll("''", "'") : fromJson(raw)
    return { start: opening ? at : at + 1, raw, value, isQuoted: true }
  }
  // It may be a form or code.
  const isOther = !isVariable && (ITEM_OF_CODE.test(word) || (lead.endsWith('=') && NEXT_FIELD.test(word)))
  if (opening || isOther) return undefined
  if (!isAmongSettings(text, at - lead.length, at + line.length)) return isWhole(word) ? bare(at, word) : undefined
  // Readers of .env files do not mind a quote between two others.
  return isVariable && /^(["'`]).+\1$/.test(word) ? bare(at + 1, word.slice(1, -1)) : bare(at, word)
}

/** Whether the nearest line above or below is a setting too, and the one above opens no code. */
function isAmongSettings(text: string, start: number, end: number): boolean {
  const linesOf = (part: string): string[] => part.split(/\r?\n/).filter((line) => !/^\s*(?:#|$)/.test(line))
  const above = linesOf(text.slice(Math.max(0, start - REACH), start)).at(-1) ?? ''
  const below = linesOf(text.slice(end, end + REACH))[0] ?? ''
  return SETTING_LINE.test(above) || (SETTING_LINE.test(below) && !/[,{([]$/.test(above))
}
