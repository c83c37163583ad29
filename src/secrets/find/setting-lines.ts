// The lines of .env, YAML and INI files. `lead` is the line up to a value, and `rest` starts with it.
import { isPassphrase } from '../ordinary.js'
import { fromJson } from '../spellings.js'
import { bare, FORM, isWhole, type Setting } from './values.js'

/** An indent, the sign of a list, a diff, a quote or a comment, or the source that grep or a log names. */
const MARGIN = /^(?:[\w./-]+[:-]\d+[:-]|[\w-]+ +\|)?[ \t#;>+-]*(?:export )?/
const VARIABLE = /^["']?[A-Z][A-Z\d_]*=$/
const NAME = /^[\w.-]+(?:: +|[ \t]*=[ \t]*)$/
/** In code, such a line would end in a comma or a bracket. */
const SETTING = /^["']?[\w.-]+(?::(?: .*)?|[ \t]*=.*)(?<![,;{([])$|^\[[\w .-]+]$/
const QUOTED = /^(?:"((?:[^"\\]|\\.)*|[^"]*)"|'((?:[^']|'')*)'|`([^`]*)`)$/
const ITEM_OF_CODE = /^[\w.$?!'"[\]()<>|]*(?:[,;\\]|\):)$/
const NEXT_FIELD = /[,;|&][a-z][a-z_.[\]-]+=/

/** How far to look for the lines around a value. */
const REACH = 400

/** A value that fills the rest of its line. */
export function readLine(text: string, at: number, lead: string, rest: string): Setting | undefined {
  const name = lead.replace(MARGIN, '')
  const isVariable = VARIABLE.test(name)
  if (!isVariable && !NAME.test(name)) return undefined
  const line = rest.split(/\r?\n/, 1)[0]!
  const value = line.split(/[ \t][#;]/, 1)[0]!.trimEnd()
  // Docker Compose puts a name and its value in one pair of quotes.
  const opening = /^["']/.exec(name)?.[0] ?? ''
  // Or the line is a string, with more lines in it.
  if (opening && /\\n\w+=/.test(value)) return undefined
  const quoted = QUOTED.exec(opening + value)
  if (quoted) {
    const raw = quoted[1] ?? quoted[2] ?? quoted[3]!
    const unescaped = quoted[1] === undefined ? raw.replaceAll("''", "'") : fromJson(raw)
    return { start: opening ? 0 : 1, raw, value: unescaped, isQuoted: true }
  }
  if (isPassphrase(value, name.includes('='))) return bare(value)
  // Markup may end a line too.
  if (opening || !/^[!-~\xa1-\xff]+$/.test(value) || /<\/?[a-z]{1,6}\/?>$/.test(value)) return undefined
  const hasFields = name.endsWith('=') && (FORM.test(value) || NEXT_FIELD.test(value))
  if (!isVariable && (hasFields || ITEM_OF_CODE.test(value))) return undefined
  if (!isAmongSettings(text, at - lead.length, at + line.length)) return isWhole(value) ? bare(value) : undefined
  // Readers of .env files do not mind a quote between two others.
  return isVariable && /^(["'`]).+\1$/.test(value) ? bare(value.slice(1, -1), 1) : { ...bare(value), isInFile: true }
}

/** Whether the nearest line above or below is a setting too, and the one above opens no code. */
function isAmongSettings(text: string, start: number, end: number): boolean {
  const linesOf = (part: string): string[] =>
    part.split(/\r?\n/).flatMap((line) => (/^\s*(?:# |$)/.test(line) ? [] : line.replace(MARGIN, '')))
  const above = linesOf(text.slice(Math.max(0, start - REACH), start)).at(-1) ?? ''
  const below = linesOf(text.slice(end, end + REACH))[0] ?? ''
  return SETTING.test(above) || (SETTING.test(below) && !/[,{([]$/.test(above))
}
