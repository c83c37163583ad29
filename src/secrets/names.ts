// The names of credentials, each with the test for its values. A change here can orphan pins.
import { RESOURCE } from './references.js'
import {
  authorization,
  cookie,
  ifGenerated,
  ifGeneratedPassword,
  ifLong,
  issued,
  key,
  login,
  onlyGenerated,
  password,
  SESSION_COOKIE,
  UNGUESSABLE_LENGTH,
  unlessCompound,
  unlessId,
  unlessLabel,
  unlessNamed,
  type ValueTest,
} from './rules.js'
import { isWords, looksGenerated } from './words.js'

/** How every name below ends. */
export const NAME_ENDING =
  'keys?|token|secret|pass(?:words?|wd|phrase)?|pwd|(?<![a-z])pw\\b|bindpw|_pat\\b|auth(?:orization)?|cookie|credentials?'

export const ANY_NAME = new RegExp(NAME_ENDING, 'i')

/** What may follow that ending, as in `password_confirmation`, `SECRET_KEY_BASE`, `API_KEY_PROD` and `API_KEY_2`. */
const SAME_KIND = '_?(?:confirm(?:ation)?|base|string|plain|\\d)|_(?:prod(?:uction)?|staging|dev|test|live)'

/** That, or words that may say whose credential it is, as in `API_KEY_WEATHER`. */
export const NAME_SUFFIX = `${SAME_KIND}|(?:_[a-z\\d]{2,20}){1,2}`

/** Names of headers and query parameters that may carry credentials. */
export const CREDENTIAL_NAME = /key|token|secret|auth|password|cookie|^sig|signature|^code$/i

/** A flag of a command line, up to its value. */
export const CREDENTIAL_FLAG = /(--?[\w-]*(?:key|token|secret|password)[= ])\S+/gi

/** Fields that hold something about a credential, and not the credential: `{ errors: { password: … } }`. */
export const ABOUT_FIELDS = /(?:errors?|warnings|validation|labels|hints|placeholders|dependencies)$/i

/** Fields that only wrap the value of their parent, or say which of its values this is. */
const WRAPPER =
  /^(?:old|new|current|previous|before|after|from|to|S|_|#?text|val(?:ue)?|raw|set|equals|content|rich_text|plain(?:_?text)?|prod(?:uction)?|staging|dev(?:elopment)?|sandbox|test|live|primary|secondary)$/

/** Whether a field holds the credential of its parent, or one of those that it lists, as in `apiKeys: { shop }`. */
export function isEntryOf(parent: string, field: string): boolean {
  if (WRAPPER.test(field)) return true
  return /(?:keys|passwords)$/i.test(parent) && !/(?:id|name|label|hash|url|at)$/i.test(field)
}

/** Whether an item of a list is the value of the one before it, as in a program's arguments and in raw headers. */
export function followsName(name: unknown, item: unknown): boolean {
  if (typeof name !== 'string' || typeof item !== 'string') return false
  if (name.startsWith('--')) return !item.startsWith('-')
  if (/(?:token|key|secret|password)$/i.test(name) && item.length >= 12 && looksGenerated(item)) return true
  return /^(?:x-|authorization$|cookie$)/i.test(name) && /^(?!x-).{8}/i.test(item) && !isWords(item)
}

const VENDORS =
  'git_?hub|gh|git_?lab|npm|pypi|slack|discord|telegram|bot|hf|hugging_?face|open_?ai|anthropic|gemini|groq|stripe|twilio|sendgrid|vault|vercel|netlify|cloudflare|sentry|notion|jira|aws|azure'

/** Tried in order on a name in snake case. The first that fits decides. */
const NAMES: [name: RegExp, test: ValueTest | undefined][] = [
  [
    /(?:^|_)(?:page|remaining|next|prev|continuation|cursor|sync|idempotency|public|publishable|sort|partition|primary|foreign|cache|routing|[bep]os|pad|stop)_?(?:key|token)$|(?:boarding|day|season|render|first|second|last)_pass$|(?:existing|pull|tls)_secret$|^disabled_password$|(?:object|amz_meta|surrogate)_key$/,
    undefined,
  ],
  // These are about who has one, or they are flags that take no value.
  [
    /(?:^|_)(?:without|with_(?:expired|weak|empty|no)|no|ask|prompt|skip)_passwords?$/,
    onlyGenerated(ifGeneratedPassword),
  ],
  [/^_?(?:reset|forgot|change|has|show|hide|requires?|uses?|is|needs|remember)_/, ifGeneratedPassword],
  [/pass(?:words?|wd|phrase)$|(?:db|smtp|mail|mysql|redis|admin|user|bind)_?(?:pass|pwd?)$/, password],
  [/(?:secret|master)_?keys?$/, key],
  [/(?:signing|encryption)_?keys?$/, unlessLabel],
  [/^(?!x_).*(?:account|subscription|role)_?keys?$|(?:^|_)jira_key$/, unlessId],
  [
    /(?:api|access|private)_?keys?$|(?:access|refresh|auth|authorization|api|session|bearer|security|private|^id)_?token$|^x_.*(?:key|token|auth)$/,
    issued,
  ],
  [new RegExp(`(?:^|_)(?:${VENDORS})_(?:key|token)$`), issued],
  [
    new RegExp(`(?:client|api|app|webhook|jwt|session|signing|auth|consumer|^x_.*|(?:^|_)(?:${VENDORS}))_?secret$`),
    key,
  ],
  [/^(?:(?:proxy|x)_)?authorization$/, authorization],
  [/^(?:set_)?cookie$/, cookie],
  [/(?:^|_)(?:secret|credentials?)$/, unlessNamed(unlessCompound)],
  [/^pwd$/, unlessCompound],
  [/(?:^|_)(?:pass|pwd)$|_pw$/, ifGeneratedPassword],
  [/^pw$/, onlyGenerated(ifGeneratedPassword)],
  [/(?:^|_)auth$/, login],
  [/(?:^|_)token$/, ifGenerated],
  // A personal access token, or a pattern.
  [/_pat$/, (value) => (/^[\w+/=-]+$/.test(value) ? ifGenerated(value) : undefined)],
]

/** The name of a field under a symbol ends in a bracket, as `user[password]` in a form does. */
const NAME_END = new RegExp(`(?:${NAME_ENDING})(?=(?:${SAME_KIND})?[)\\]]?$)`, 'i')

/** For the fields of `secrets` and `tokens`, whose own names say nothing. */
export function entryTest(name: string, parent: string): ValueTest | undefined {
  const isEntry =
    parent === 'secrets' ? isEntryOf('keys', name) : parent === 'tokens' && /^(?:access|refresh)$/.test(name)
  return isEntry ? onlyGenerated(key) : undefined
}

const QUALIFIED = /^((?:\w{1,60}_)?(?:password|secret|api_?key)|\w{1,60}_token)(?:_[a-z\d]{2,20}){1,2}$/i
/** What a credential has, as opposed to whose it is. */
const ATTRIBUTE =
  /_(?:u?u?id|name|hash|salt|digest|sha\d*|fingerprint|prefix|hint|version|arn|ref|ur[il]|file|path|type|address|mint|in|out|at|by|policy|regex|pattern|error)s?$/i

/** For a name that goes on after the credential. The value may be about it, so a long one leaves a hash. */
function qualifiedTest(name: string): ValueTest | undefined {
  const start = name.length <= 80 && !ATTRIBUTE.test(name) && QUALIFIED.exec(name)?.[1]
  const test = start && valueTest(start)
  if (!test || test === ifGenerated) return undefined
  return onlyGenerated((value) => test(value) && (value.length < UNGUESSABLE_LENGTH ? 'secret' : 'suspect'))
}

/** The test for values under this name, and nothing for most names. `parent` is the field that holds it. */
export function valueTest(fullName: string, parent = ''): ValueTest | undefined {
  if (/^cookies$/i.test(parent) && SESSION_COOKIE.test(fullName))
    return (value) => ifLong(value) ?? onlyGenerated(key)(value)
  const end = fullName.length <= 80 && NAME_END.exec(fullName)
  if (!end) return entryTest(fullName, parent) ?? qualifiedTest(fullName)
  const name = fullName.slice(0, end.index + end[0].length)
  const snake = name
    .replace(/([a-z\d])(?=[A-Z])/g, '$1_')
    .replace(/\W/g, '_')
    .toLowerCase()
  const row = NAMES.find(([pattern]) => pattern.test(snake))
  if (row && ABOUT_FIELDS.test(parent)) return row[1] && ifGenerated
  if (/^secret(?:Key)?$|^(?:password|token|credentials)Secret$/.test(name))
    return (value) => (RESOURCE.test(value) ? undefined : row![1]!(value))
  if (snake === 'pass' && parent === 'auth') return password
  if (/^[A-Z\d_]+_SECRET$/.test(name)) return key
  // The token of a remote tool, in a request to OpenAI.
  if (name === 'authorization' && parent === 'tools') return key
  if (row && row[1] !== ifGenerated && row[1] !== login) return row[1]
  // A remote tool's headers travel in a request's body.
  if (/headers$/i.test(parent) && /(?:^|_)(?:key|token|auth)$/.test(snake)) return issued
  if (snake === 'key' && /^(?:auth(?:entication)?|credentials?)$/i.test(parent)) return ifLong
  return row?.[1] ?? (/^[A-Z\d_]+_KEY$/.test(name) ? ifGenerated : undefined)
}
