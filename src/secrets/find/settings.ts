// In a .env file, in YAML and in a connection string, the format says where a value ends, whatever signs it has.
import { fromJson } from '../spellings.js'

export interface Setting {
  start: number
  raw: string
  value: string
  isQuoted: boolean
}

/** How far to look for the end of a value, and for the lines around it. */
const REACH = 400

const bare = (start: number, raw: string): Setting => ({ start, raw, value: raw, isQuoted: false })

/** The value that starts at `at`. Nothing if the text around it is in none of these formats. */
export function readSetting(text: string, at: number): Setting | undefined {
  const before = text.slice(Math.max(0, at - 200), at)
  const [lead, rest] = [before.slice(before.lastIndexOf('\n') + 1), text.slice(at, at + REACH)]
  if (/(?:=|:\/\/)[^;]*; ?[\w ]+=$/.test(lead)) return readField(rest, at, lead)
  // Fields with spaces between them, as PostgreSQL and many logs have.
  const spaced = /\w=\S+ \w+=$/.test(lead) && /^(?!\\*["'])(?:(?!\\n)[!-~])+(?= \w+=)/.exec(rest)?.[0]
  return spaced ? bare(at, spaced) : readLine(text, at, lead)
}

/** Braces around the name of a password are a stand-in. */
const ENCLOSED =
  /^(?:"(?:[^"\n]|"")+"|'(?:[^'\n]|'')+'|\{(?!(?:[\w.]*(?:[Pp]ass|PASS|[Pp]w|PW|[Ss]ecret)[A-Za-z_.]*|\w{1,3})}(?!})|[^}]*;[A-Za-z ]{4,}=[^}]*"})(?:[^}\n]|}})+})(?=;|$|["'`\s])/

/** A field of a connection string. Inside quotes or braces, the closing sign is doubled. */
function readField(rest: string, at: number, lead: string): Setting | undefined {
  const enclosed = ENCLOSED.exec(rest)?.[0]
  // Otherwise the quote closes the string that a program adds the password to.
  if (enclosed && !/^.(?:[ ,)].* |\+[\w.]+\+.$)/.test(enclosed)) {
    const [raw, closing] = [enclosed.slice(1, -1), enclosed.at(-1)!]
    return { start: at + 1, raw, value: raw.replaceAll(closing + closing, closing), isQuoted: true }
  }
  const [, word, end] =
    /^(?!\\*["']|\{[^;]*})((?:&(?:amp|lt|gt|quot|apos);|(?!\\n\w+[=:])[!-:<-~\xa1-\xff])+)(;|\r?\n|$)/.exec(rest) ?? []
  // The string may stand in quotes or brackets itself.
  const isInside = /["'`([<]/.test(lead)
  return word && (!isInside || (end === ';' && !word.includes('"'))) ? bare(at, word) : undefined
}

const VARIABLE = /^[ \t]*(?:export |- ["']?)?[A-Z][A-Z\d_]*=$/
const LEAD = /^[ \t]*(?:export |- )?[\w.-]+(?:: +| ?= ?)$/
/** In code, such a line would end in a comma or a bracket. */
const SETTING_LINE = /^[ \t]*(?:export |- ["']?)?[\w.-]+(?::(?: .*)?| ?=.*)(?<![,;{([])$|^\[[\w .-]+]$/
const QUOTED = /^(?:"((?:[^"\\]|\\.)*|[^"]*)"|'((?:[^']|'')*)'|`([^`]*)`)$/
const NEXT_FIELD = /[,;|&][a-z][a-z_.[\]-]+=/

/** A value that fills the rest of its line without a space. `lead` is the line up to it. */
function readLine(text: string, at: number, lead: string): Setting | undefined {
  const isVariable = VARIABLE.test(lead)
  if (!isVariable && !LEAD.test(lead)) return undefined
  const [line, word] = /^([!-~\xa1-\xff]+)(?:[ \t]+#.*|[ \t]*)(?=\r?\n|$)/.exec(text.slice(at, at + REACH)) ?? []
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
  // It may be a form, and a line on its own may be a command.
  if (opening || (!isVariable && lead.endsWith('=') && NEXT_FIELD.test(word))) return undefined
  if (!isAmongSettings(text, at - lead.length, at + line.length)) return undefined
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
