// Whether what follows a credential's name without quotes is a value, and not code or the rest of a sentence.
import { NAME_ENDING, valueTest } from '../names.js'
import type { Place } from './values.js'
import { CHOSEN, isScrambled, isWords, looksGenerated } from '../words.js'

/** YAML and formatted JSON may put a value on the next line. */
export const INDENTED = /^:(?:\r?\n|\\+n) +$/

/** A call, an index or a generic type, in which no letter follows a closing bracket; a member; or a sign of YAML. */
const IN_CODE =
  /^[\w.$?]+[([<](?!.*[)\]>]\w)[\w.$()[\]<>{},?!|:&*/='-]*;?$|^[a-z_$]+(?:[?!]?\.#?[a-z_$]+)+!?$|^[!&*]\w+$|^[|>][+-]?$/i
/** What only an expression starts with, or a type with a size in its name. */
const EXPRESSION =
  /^(?:\(+!*[\w.]+|\[\d$|\$\w+(?:->|::)|(?:this|self)\.|\d+<<\d|0x[\dA-F]{1,4}$|null\||[A-Z][a-z]+\d{0,2}(?:Array|Str(?:ing)?|Bytes|Type)\b)/
/** Code that reads a credential from elsewhere, such as `process.env.S3_SECRET`, `form.password1` or SQL's `:password`. */
const READS = new RegExp(
  `^(?:(?:[a-z_$][\\w$]*[?!]?\\.)+\\w*(?<!mon|don|tur|hoc)|:)(?:${NAME_ENDING})(?:_?v?\\d)?!?$`,
  'i',
)
const PATH = /^(?:[A-Za-z_$]+\d{0,5}(?:[A-Z_$]\w*)?(?:\.|::|->))*[A-Za-z_$]+\d{0,5}[A-Za-z_$]*/

/** What a program could have too: a name, a call, a type, a reference of YAML, or the start of more lines. */
const MAY_BE_CODE = /^[*&!]?[\w.$?:#/-]*\w$|^[\w.$?"']+[[(<].*[\])>]$|^[\w.]*[[({]+$|^[|>][+-]?$/

/** `after` is the text that follows. */
export function isLiteral(raw: string, after: string, place: Place): boolean {
  const { name, link, isLoose, before, startsLine } = place
  // Code that reads one of a form's two passwords, such as `password1;` or `user.pw2`.
  if (link === ' = ' && /^(?:(?:(?:new|old)P|p)assword\d;|[a-z]+\.pw\d(?!\w))/.test(raw + after.slice(0, 1)))
    return false
  if (isVariable(raw, place) || /^\/\^\S*\$\//.test(raw + after.slice(0, 200))) return false
  if (place.setting && !MAY_BE_CODE.test(raw)) return true
  // Code has a dot between words too, but not among lines that are all settings.
  if (place.setting?.isInFile && link[0] === ':' && /^(?=.{16})[a-z]+(?:\.[a-z]+){2,}$/.test(raw)) return true
  // The braces of a connection string are no part of its password.
  if (isScrambled(raw) && (!isLoose || (raw.length >= 12 && after[0] !== ':')))
    return !(before.endsWith(';') && /^\{.*}$/.test(raw))
  // A default of the shell.
  if (before.endsWith('${') && link === ':-' && !raw.startsWith('$')) return true
  // A comparison.
  if (link.trim() === '=' && /^=+[\w.$[\]()]*$/.test(raw)) return false
  const amongSettings = /(?:[?&;]|\w=[^\s,]+ |:\d{2,5},(?:\w+=\w+,)*|(?:^|\n)(?!self|this)\w+\.(?:[\w.]+\.)?)$/.test(
    before,
  )
  const leadsSettings = /^[;&]\w+=/.test(after) && !IN_CODE.test(raw)
  if (link === '=' && (!/[a-z]/.test(name) || amongSettings || leadsSettings || name.startsWith('-'))) return true
  if (link !== '>' && isCode(raw, after, link)) return false
  // A count, as in "users without a password: 1200".
  if (/^[\d,.]+$/.test(raw) && /\b(?:an?|no|with(?:out)?|by|per|[a-z]+ed|weak|wrong|missing) $/i.test(before))
    return false
  // A phone number, as in "Forgot your password: +4930123456".
  if (/^\+\d+$/.test(raw) && /\b(?:forgot|lost|reset)(?: your)? $/i.test(before)) return false
  if (link.includes(' is'))
    return (
      ((/\d/.test(raw) && /\p{L}/u.test(raw)) || looksGenerated(raw)) &&
      !/-(?:[a-z]+ed|bit|characters?|digits?)$/.test(raw)
    )
  if (INDENTED.test(link) && /^(?=.*\d\d)[^:]{8,}$/.test(raw) && /^(?:$|\r|\n|\\+[nr"]|")/.test(after)) return true
  if (isLoose) return (looksGenerated(raw) || (name.endsWith('_PASSWORD') && CHOSEN.test(raw))) && after[0] !== ':'
  const isWord = /^\P{L}?[\p{L}'’_-]+$/u.test(raw) && (isWords(raw) || raw.length < 12)
  if (!isWord && !/^\d{1,3}(?:[-–]\d{1,3})?$|^https?:/.test(raw)) return true
  // A word is a value only if it ends its line or element.
  const isEntry =
    (startsLine || (place.setting && link[0] === ':') || /\w: \S+, $/.test(before)) && /^:|^ ?= ?$/.test(link)
  return (isEntry || link === '>' || link.includes('value')) && /^[ \t]*(?:$|\r|\n|\\+[nr"]|#|<\/)/.test(after)
}

/** Whether it names something else, wherever it stands. A program has to put a text that it declares in quotes. */
function isVariable(raw: string, { name, link, before, setting }: Place): boolean {
  if (
    link === ' = ' &&
    /(?:\b(?:const|let|var|val|type) |\b(?:this|self|exports)\.#?|\$)$/.test(before) &&
    !/^\d/.test(raw)
  )
    return true
  // An argument of a call.
  if (link === '=' && /\([^)\n]*$/.test(before) && /^(?:password|pwd?)[12]$/.test(raw)) return true
  // YAML has no variables, but the name of a type looks the same.
  if (setting?.isInFile && link[0] === ':' && /^[a-z]+(?:_[a-z]+)+$|^(?:[Mm]y|[Ss]uper)[A-Z]\w+$/.test(raw))
    return false
  const isIdentifier =
    isWords(raw.replace(/(?<=password)\d$/, '')) && /^\w+$/.test(raw) && /[a-z]/.test(name) && /_|[a-z][A-Z]/.test(raw)
  return (
    /^(?:password|pwd?|token|secret|input|hash|value)$/i.test(raw) ||
    (isIdentifier &&
      (valueTest(raw) !== undefined || raw.endsWith('_pw') || (link === ' = ' && /(?:^|\n)[ \t]+$/.test(before)))) ||
    READS.test(raw)
  )
}

/** A password may have a dot or a bracket too, so a name with a digit needs more: a call, two dots, or a statement's end. */
function isCode(raw: string, after: string, link: string): boolean {
  if (EXPRESSION.test(raw) || (IN_CODE.test(raw) && !/\d/.test(raw.split(/[([<]/)[0]!))) return true
  const path = PATH.exec(raw)?.[0]
  if (!path) return false
  const rest = raw.slice(path.length) + after.slice(0, 200)
  if (/^\((?:[^\n]*\)|\{?$)|^\[\\*["']/.test(rest)) return true
  const endsStatement =
    link.endsWith(' ') && /^(?:[;,](?:$|\r|\n|\\+[nr]|\\*")| (?:\?\?|\|\||\| (?:None|null|undefined)))/.test(rest)
  return path === raw && (/^[a-z_]+\.\w+\./.test(raw) || (endsStatement && !/\d$/.test(raw)))
}
