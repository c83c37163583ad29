// Finds the secrets in one text: by their shape, and by the name that they are assigned to.
import { findCookies } from './cookies.js'
import { findKeys } from './formats.js'
import { ABOUT_FIELDS, ANY_NAME, followsName, NAME_ENDING, NAME_SUFFIX, valueTest } from '../names.js'
import { type Found, passphrase, secretsIn, unlessShortened } from '../rules.js'
import { isPassphrase } from '../ordinary.js'
import { isWords, looksGenerated } from '../words.js'
import { findInJson } from './in-json.js'
import { INDENTED, isLiteral } from './literals.js'
import { findNearby } from './nearby.js'
import { findEntries, findFormParts, findPairs } from './pairs.js'
import { findPasswords } from './passwords.js'
import { searchPlain, withDecoded, withStrings } from './plain-text.js'
import { readSetting } from './settings.js'
import { anyOf } from '../spans.js'
import { fromUrl, fromXml } from '../spellings.js'
import { findInTables } from './tables.js'
import { bareValue, elementText, readQuoted } from './values.js'

const MAX_VALUE_LENGTH = 8192

/** After these, prose may go on, so only something that looks generated is a value. */
const LOOSE_LINKS = [
  / (?:for|of|on)(?: [^\s:,]{1,40}(?<!\.)){1,4}?(?: is:?|:) /,
  / {1,40}[|│] {1,9}|:?<\/(?:t[dh]|b|strong)>:?\s{0,40}(?:<td>)?(?:<code>)?/,
  / to [a-z ]{1,50}:(?:\r?\n|\\+n){1,3} {0,40}| is:? | to /,
  /:?(?:\r?\n|\\+n) {0,40}- /,
  /(?: is)?:(?:\*\*)?(?:(?:\r?\n|\\+n) {0,40}(?:```[a-z]{0,9})?){1,3}/,
]

/** The rest of an XML tag, up to its text or that of the value which follows it. */
const ELEMENT =
  /(?:(?: [\w:]{1,40}=\\*"[^"<>]{0,200}"){0,4}|<\/(?:key|name)(?=>[^<]{0,80}<(?:string|value)>))>(?:(?:\s|\\+[nrt]){0,40}<(?:string|value)>)?(?:\s|\\+[nrt]){0,40}(?:<!\[CDATA\[)?/

/** What leads from a name to its value in JSON, YAML, XML, code, a .env file, a command line or a sentence. */
const LINKS = [
  /(?:,|\s|\\+[nrt]){1,60}\\*["']?(?:parameter)?value\\*["']?(?:: {0,9}(?:[|>]-?\r?\n {1,40})?|=)(?:\{(?:\s|\\+n){0,40}\\*"stringValue\\*": ?)?/,
  /(?:(?:\[\d{0,4}]|]|: ?[\w&<][\w&<>'?[\]| ]{0,24}| (?:str|string|\{ get;[\w ;]{0,20} })) ?=|[\])]? (?:\|\||\?\?)|[\])] or)(?: ?|(?:\r?\n|(?:\\+r)?\\+n)[ \t]{1,40})(?=\\*["'])/,
  /:\r?\n(?: {1,40}(?:description|type): .{0,200}\n){0,2} {1,40}(?:value|default): /,
  / {1,40}--value[ =]/,
  /: ?[|>]-?(?:\r?\n|(?:\\+r)?\\+n) {1,40}/,
  / ?=(?: \()?(?:\r?\n|(?:\\+r)?\\+n)(?:[ \t]|\\+t){1,40}(?=\\*["'`])/,
  ...LOOSE_LINKS,
  // A default of the shell.
  /(?<=\$\{\w{1,80}):?[-=]/,
  // A setting whose value starts with what would be part of a link.
  /(?<=(?:^|\n) {0,40}(?:- )?[A-Z\d]{1,40}_\w{1,40})=(?=[=>]\S{7})|(?<=_\w{1,40})=(?=>[^\s"'\\$]{7})/,
  /(?<=(?:^|[; "'\n])\w{1,40})=(?=[=>]\S{7,99}(?:; ?| )\w{1,40}(?: \w{1,40})?=[^=>])/,
  /] => |[ \t]{0,40}(?:[:?]=|=>|:(?:\*\*)?|=(?!=+[\s"']))[ \t]{0,40}/,
  ELEMENT,
  /,(?:\r?\n|\\+n) {1,40}(?=\\*["'][^\s"']{16,8192}\\*["'](?:\s|\\+n){1,40}])|, ?|\((?=\\*["'])| {1,40}/,
]

const LOOSE_LINK = new RegExp(`^(?:${anyOf(LOOSE_LINKS)})$`, 'i')
const ASSIGNMENT = new RegExp(
  `(?<ending>(?:${NAME_ENDING})(?:${NAME_SUFFIX})?)(?<quote>\\\\*["'\`])?(?:\\*{1,2}|(?:]|%5D)(?==[^=>]))?(?<link>${anyOf(LINKS)})`,
  'gi',
)

/** Each request of a conversation repeats its earlier messages, so the longer texts that held nothing are remembered. */
const clean = { texts: new Set<string>(), length: 0 }
const REMEMBERED = { from: 200, inAll: 8 * 1024 * 1024 }

export function findSecrets(text: string): Found[] {
  if (text.length < 'apikey=1'.length) return []
  if (text.length < REMEMBERED.from) return searchPlain(text, search)
  if (clean.texts.has(text)) return []
  const found = searchPlain(text, search)
  if (found.length === 0 && (clean.length += text.length) <= REMEMBERED.inAll) clean.texts.add(text)
  return found
}

/** JSON may hold a secret without naming it: in a JSON Web Key, among a program's arguments, and as a parameter of AWS. */
const UNNAMED = /"kty|"arg[suv]|"SecureString/

function search(text: string): Found[] {
  const found = withDecoded(text, searchAsWritten(text), searchAsWritten)
  if (!ANY_NAME.test(text) && !UNNAMED.test(text)) return found
  const sure = [...found, ...findInJson(text, found)]
  return [...sure, ...findNearby(text, sure)]
}

function searchAsWritten(text: string): Found[] {
  const found = findKeys(text).flatMap(({ key, index }) =>
    secretsIn(key.replace(/(?:\\{1,8}r)?\\{1,8}n/g, '\n'), unlessShortened, index, key),
  )
  found.push(...findPasswords(text), ...findCookies(text))
  if (!ANY_NAME.test(text)) return found
  found.push(...findPairs(text), ...findEntries(text), ...findFormParts(text), ...findInTables(text))
  ASSIGNMENT.lastIndex = 0
  for (let match; (match = ASSIGNMENT.exec(text));) {
    const assigned = readAssignment(text, match)
    found.push(...assigned)
    // A link that led to no value may hold the next name.
    ASSIGNMENT.lastIndex = assigned.at(-1)?.end ?? match.index + match.groups!.ending!.length
  }
  return withStrings(text, found, searchAsWritten)
}

function readAssignment(text: string, { 0: all, index, groups }: RegExpExecArray): Found[] {
  const { ending, quote, link } = groups as { ending: string; quote?: string; link: string }
  const nameEnd = index + ending.length
  let nameStart = index
  while (nameStart > 0 && index - nameStart < 80 && /[\w-]/.test(text[nameStart - 1]!)) nameStart--
  if (text[nameStart - 1] === '\\' && /[nrt]/.test(text[nameStart]!)) nameStart++
  const name = text.slice(nameStart, nameEnd)
  const written = text.slice(Math.max(0, nameStart - 200), nameStart)
  const before = written.replace(/\\+[nrt]/g, '\n')
  const at = index + all.length
  const after = text.slice(at, at + 8)
  if (!link.trim() && !takesArgument(name, before, after)) return []
  const isElement = /^(?:.*"|<.*)?>/s.test(link) && !LOOSE_LINK.test(link)
  if (isElement && !(quote ? / (?:name|key)=\\*["'][\w.]*$/ : /<(?:\w+:|[\w.-]+\.|(?:key|name)>[\w.]*)?$/).test(before))
    return []
  if (isOtherUse(name, link, before, after, Boolean(quote))) return []
  const parent = parentAtEndOf(before)
  const test = valueTest(fullName(name, before), parent)
  if (!test) return []

  const rest = text.slice(at, at + MAX_VALUE_LENGTH)
  // A name in Markdown's code marks or in an attribute may lead to a description too.
  const isLoose = LOOSE_LINK.test(link) || quote === '`' || (isElement && Boolean(quote) && !link.includes('<value'))
  const setting = isLoose ? undefined : readSetting(text, at, rest)
  // A sentence is no likely value of a setting.
  const isPhrase = setting && link.includes('=') && /pass|pwd/i.test(name) && isPassphrase(setting.value, true)
  if (isPhrase || setting?.isQuoted)
    return secretsIn(setting.value, isPhrase ? passphrase : test, at + setting.start, setting.raw)
  if (hasNoValue(link, rest)) return []
  const inElement = isElement ? elementText(rest, link) : undefined
  // On a later line, only what the element ends with is its text.
  if (isElement && !link.endsWith('>') && !inElement) return []
  // Unless it is closed, `<password>` is a stand-in.
  if (isElement && !inElement && !/^[^<]*<\/|^[A-Za-z\d]{8}/.test(rest)) return []
  const quoted = setting ? undefined : readQuoted(rest)
  const decode = /<[\w:]+ [^<>]*$/.test(before) ? fromXml : String
  if (/^,(?:\s|\\+n)*$/.test(link) && !(quote && quoted && isValueInList(name, quoted.value, before))) return []
  if (quoted) {
    const isName = /^[\\"'`]{1,8}:/.test(rest.slice(quoted.start + quoted.raw.length))
    const isValue =
      !isLoose || link.includes(' is') || ((looksGenerated(quoted.value) || INDENTED.test(link)) && !isName)
    return isValue ? secretsIn(decode(quoted.value), test, at + quoted.start, quoted.raw) : []
  }
  // Where the name is quoted, a bare word is a variable.
  const isVariable =
    quote && !isLoose && !/^\d|value/i.test(rest[0] + link) && !looksGenerated(/^[^\s\\]*/.exec(rest)![0])
  if (isVariable || ABOUT_FIELDS.test(parent ?? '')) return []

  const place = {
    name,
    link: isElement ? '>' : link,
    isLoose,
    setting,
    before,
    startsLine: /(?:^|\n)[ \t]*(?:export |- )?$/.test(before),
  }
  // In JSON, a bare value ends with its field.
  const raw =
    setting?.raw ??
    inElement?.raw ??
    bareValue(quote && link.includes(':') && !isLoose ? rest.split(/[,}\]]/, 1)[0]! : rest, place)
  if (!raw || !isLiteral(raw, rest.slice(raw.length), place)) return []
  const isInUrl = link === '=' && (/[?&]$/.test(before) || rest[raw.length] === '&')
  return secretsIn(inElement?.value ?? (isInUrl ? fromUrl(raw) : decode(raw)), test, at + (setting?.start ?? 0), raw)
}

/** Whether this only looks like an assignment. */
function isOtherUse(name: string, link: string, before: string, after: string, isQuoted: boolean): boolean {
  if (link === '(') return !/^(?:set|with)[A-Z_]/.test(name)
  // A member of a class or a module.
  if (link === ':' && /^:[A-Za-z_{<*]/.test(after)) return true
  // What is sent to someone is not set to that name.
  if (link === ' to ') return !/\b(?:(?:re)?set|chang|updat|rotat|switch)/i.test(before.slice(-80))
  // A file as grep names it, or a line of a test runner.
  if (!isQuoted && ((link === ':' && before.endsWith('/')) || (name === 'PASS' && link.startsWith(':')))) return true
  return /:secretsmanager:[\w-]*:\d*:$/.test(before)
}

/** The field of JSON or YAML that the end of this text is in. */
function parentAtEndOf(before: string): string | undefined {
  return (/\b(\w{1,30})\\*["']?: ?\{[^{}]*$/.exec(before) ?? /(\w{1,30}):\r?\n(?: [^\n]*\n)* +$/.exec(before))?.[1]
}

/** With a word in front that belongs to it, as in `API key`. In a connection string, `Pwd` is surely the password. */
function fullName(name: string, before: string): string {
  if (/^pwd$/i.test(name) && /; ?$/.test(before)) return 'password'
  const firstWord = /\b(?:api|access|secret|private|boarding|day|season) $/i.exec(before.slice(-10))?.[0] ?? ''
  return firstWord + name.replace(/^-+/, '')
}

/** Whether the next field follows an empty one, or a stand-in of several words does, such as `<your password>`. */
function hasNoValue(link: string, rest: string): boolean {
  if (/^(?:[A-Za-z]+ )?[<[({]{1,2} ?[\p{L}_.-]+(?: [\p{L}\d_.'-]{1,19}){1,8} ?[>\])}]/u.test(rest)) return true
  const [, next = '', sign] = /^([\w.-]{2,40})(=(?=[^\s=])|:(?= ))/.exec(rest) ?? []
  if (link === `${sign} ` && isWords(next)) return true
  // In a shell, the command follows.
  return link === '= ' && /^[a-z./]+ /.test(rest)
}

/** Whether a space is enough to lead to the value, as after a flag, in a Dockerfile, in nginx, in Gradle and in C. */
function takesArgument(name: string, before: string, after: string): boolean {
  if (
    name.startsWith('--') ||
    /\b(?:ENV|setx|setenv|set -[gxU]{1,3}|configure set|config set|proxy_set_header|add_header) $/.test(before)
  )
    return true
  return /^\\*["']/.test(after) && /[a-z][A-Z]|_/.test(name) && /(?:^|\n|\{|: ?\\*"|#define)[ \t]*$/.test(before)
}

/** Whether a quoted item belongs to the quoted name before it. Two words on their own are a list of names. */
function isValueInList(name: string, item: string, before: string): boolean {
  if (name.startsWith('--') || !/[[(]\s*b?\\*["']$/.test(before)) return followsName(name, item)
  return !isWords(item) || /[[,]\s*\[\s*\\*["']$/.test(before)
}
