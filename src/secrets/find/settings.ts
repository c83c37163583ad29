// In a .env file, in YAML and in a connection string, the format says where a value ends, whatever signs it has.
import { fromJson } from '../spellings.js'

const VARIABLE_LINE = /^[ \t]*(?:export |- ["']?)?[A-Z][A-Z\d_]*=/
/** In code, such a line would end in a comma or a bracket. */
const YAML_LINE = /^[ \t]*(?:- )?[\w.-]+:(?: .*)?(?<![,;{([])$/
const COMMENT = /^\s*(?:#|$)/
const QUOTED = /^(?:"((?:[^"\\]|\\.)*|[^"]*)"|'((?:[^']|'')*)'|`([^`]*)`)$/
const REACH = 400

/** Whether the nearest line above or below is a setting too, and no line above opens code. */
function isAmongSettings(text: string, start: number, end: number, isVariable: boolean): boolean {
  const linesOf = (part: string): string[] => part.split(/\r?\n/).filter((line) => !COMMENT.test(line))
  const above = linesOf(text.slice(Math.max(0, start - REACH), start)).at(-1) ?? ''
  const below = linesOf(text.slice(end, end + REACH))[0] ?? ''
  if (isVariable) return VARIABLE_LINE.test(above) || VARIABLE_LINE.test(below) || above.endsWith(':')
  return YAML_LINE.test(above) || (YAML_LINE.test(below) && !/[,{([]$/.test(above))
}

export interface Setting {
  start: number
  raw: string
  value: string
  isQuoted: boolean
}

/** The value that starts at `at`. Nothing if the text around it is in none of these formats. */
export function readSetting(text: string, at: number): Setting | undefined {
  const before = text.slice(Math.max(0, at - 200), at)
  const lead = before.slice(before.lastIndexOf('\n') + 1)
  return /=[^;]*; ?[\w ]+=$/.test(lead) ? readField(text, at) : readLine(text, at, lead)
}

/** Between two fields of a connection string. */
function readField(text: string, at: number): Setting | undefined {
  const [, quoted, bare] =
    /^(?:"((?:[^"\s]|"")+)"|(?!'|\{[^;]*};|\\*")([!#-:<-~]+))(?=;[A-Z][\w ]+=)/.exec(text.slice(at, at + REACH)) ?? []
  if (quoted) return { start: at + 1, raw: quoted, value: quoted.replaceAll('""', '"'), isQuoted: true }
  return bare && !/\\n\w+=/.test(bare) ? { start: at, raw: bare, value: bare, isQuoted: false } : undefined
}

/** A value that fills the rest of its line without a space. `lead` is the line up to it. */
function readLine(text: string, at: number, lead: string): Setting | undefined {
  const isVariable = VARIABLE_LINE.exec(lead)?.[0] === lead
  if (!isVariable && !/^[ \t]*(?:- )?[\w.-]+: +$/.test(lead)) return undefined
  const [line, word] = /^([!-~]+)(?:[ \t]+#.*|[ \t]*)(?=\r?\n|$)/.exec(text.slice(at, at + REACH)) ?? []
  // Markup may end a line too.
  if (!line || !word || /<\/?[a-z]{1,6}\/?>$/.test(word)) return undefined
  // Docker Compose puts a name and its value in one pair of quotes.
  const opening = /["']/.exec(lead)?.[0] ?? ''
  const quoted = QUOTED.exec(opening + word)
  if (!quoted) {
    // A line on its own may be a command, or a part of a log.
    const isSetting = !opening && isAmongSettings(text, at - lead.length, at + line.length, isVariable)
    return isSetting ? { start: at, raw: word, value: word, isQuoted: false } : undefined
  }
  const raw = quoted[1] ?? quoted[2] ?? quoted[3]!
  const value = quoted[1] === undefined ? raw.replaceAll("''", "'") : fromJson(raw)
  return { start: opening ? at : at + 1, raw, value, isQuoted: true }
}
