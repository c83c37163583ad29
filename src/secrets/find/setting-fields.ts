// The fields of a connection string. `lead` is the line up to a value, and `rest` starts with it.
import { isPassphrase } from '../ordinary.js'
import { isWords } from '../words.js'
import { bare, FORM, isWhole, type Setting } from './values.js'

/** After one of these, the whole string may stand in quotes or brackets. */
const OPENED = /["'`([<]/
const ENCLOSED = /^(?:"(?:[^"\n]|"")+"|'(?:[^'\n]|'')+'|\{(?:[^}\n]|}})+})(?=;|$|["'`\s])/
const BARE = /^(?!\\*["']|\{[^;]*}(?:;|$))((?:&(?:amp|lt|gt|quot|apos);|(?!\\n\w+[=:])[!-:<-~\xa1-\xff])+)(;|\r?\n|$)/

/** Between semicolons. Inside quotes or braces, the closing sign is doubled. */
export function readField(lead: string, rest: string): Setting | undefined {
  const enclosed = ENCLOSED.exec(rest)?.[0]
  if (enclosed && !isNoValue(enclosed, rest[enclosed.length])) {
    const [raw, closing] = [enclosed.slice(1, -1), enclosed.at(-1)!]
    return { start: 1, raw, value: raw.replaceAll(closing + closing, closing), isQuoted: true }
  }
  const phrase = rest.split(OPENED.test(lead) ? /[;\r\n"']/ : /[;\r\n]/, 1)[0]!
  if (isPassphrase(phrase, true)) return bare(phrase)
  const [, word, end] = BARE.exec(rest) ?? []
  return word && (!OPENED.test(lead) || (end === ';' && !word.includes('"'))) ? bare(word) : undefined
}

/** Whether a program puts the password here, as in `{password}` and `'+pw+'`, or the closing sign is of other text. */
function isNoValue(enclosed: string, next: string | undefined): boolean {
  const inner = enclosed.slice(1, -1)
  if (!enclosed.startsWith('{')) return /^[ ,)].* |^\+[\w.]+\+$/.test(inner)
  const isName = inner.length <= 3 || (isWords(inner) && /pass|pw|secret/i.test(inner))
  return isName || (next !== ';' && /;[\w ]+=/.test(inner))
}

/** Between spaces, as PostgreSQL and many logs have them. */
export function readSpaced(lead: string, rest: string): Setting | undefined {
  const [word, next] = /^(?!\\*["'])(?:(?!\\n)[!-~])+(?=( \w+=)|\r?\n|$)/.exec(rest) ?? []
  if (!word || FORM.test(word)) return undefined
  return next || (!OPENED.test(lead) && isWhole(word)) ? bare(word) : undefined
}
