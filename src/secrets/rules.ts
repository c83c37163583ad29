// What a name and a value say about each other. Pin keys are made from what is left, so a change here can orphan pins.
import { isEveryday, isRemark } from './ordinary.js'
import { isCompound, isKeyName, isReference, mayBeKeyName, RESOURCE } from './references.js'
import { isChosen, isLoginInBase64, isWords, looksGenerated, withoutNumbers } from './words.js'

/** A `secret` may change without a test noticing. A `suspect` is hidden too, but its hash stays. */
export type Secrecy = 'secret' | 'suspect' | undefined

/** Says what a value is, given the name that it goes by. */
export type ValueTest = (value: string) => Secrecy

/** From this length on, nobody can find a value by trying guesses against a hash. */
export const UNGUESSABLE_LENGTH = 16

/** How every name below ends. */
export const NAME_ENDING =
  'keys?|token|secret|pass(?:words?|wd|phrase)?|pwd|_pat\\b|auth(?:orization)?|cookie|credentials?'

export const ANY_NAME = new RegExp(NAME_ENDING, 'i')

/** What may follow that ending, as in `password_confirmation`, `SECRET_KEY_BASE`, `API_KEY_PROD` and `API_KEY_2`. */
const SAME_KIND = '_?(?:confirm(?:ation)?|base|string|\\d)|_(?:prod(?:uction)?|staging|dev|test|live)'

/** That, or words that may say whose credential it is, as in `API_KEY_WEATHER`. */
export const NAME_SUFFIX = `${SAME_KIND}|(?:_[a-z\\d]{2,20}){1,2}`

/** Names of headers and query parameters that may carry credentials. */
export const CREDENTIAL_NAME = /key|token|secret|auth|password|cookie|^sig|signature|^code$/i

/** A flag of a command line, up to its value. */
export const CREDENTIAL_FLAG = /(--?[\w-]*(?:key|token|secret|password)[= ])\S+/gi

/** Fields that hold something about a credential, and not the credential: `{ errors: { password: … } }`. */
export const ABOUT_FIELDS = /(?:errors?|warnings|validation|labels|hints|placeholders|dependencies)$/i

const EMAIL =
  /^[a-z][a-z\d._+-]{1,63}@(?:[a-z][a-z\d-]{1,62}\.){1,4}(?:com|org|net|edu|gov|dev|app|example|test|[a-z]{2})$/

/** A few words on one line are more often a remark than a passphrase, and no key has a space. */
const PHRASE = /^(?:[\p{L}\d'’/-]{1,20}[,.:;!?]? ){1,30}[\p{L}\d'’/-]{1,20}[.!?]?$/u

/** Such as `quota_exceeded_today`. It could be a passphrase, but then it is long enough to leave a hash. */
const isLongWording = (value: string): boolean => value.length >= UNGUESSABLE_LENGTH && isWords(value)

const always: ValueTest = (value) => {
  if (isChosen(value)) return 'secret'
  if (isRemark(value) || isReference(value)) return undefined
  const isWording = PHRASE.test(value) || isLongWording(value)
  return EMAIL.test(value) || (isWording && !DUMMY.test(value)) ? 'suspect' : 'secret'
}

const password: ValueTest = (value) =>
  always(value) && (value.includes(' ') && value.length >= UNGUESSABLE_LENGTH ? 'suspect' : always(value))

/** For several words that are known to be no message. */
export const passphrase: ValueTest = (value) => (value.length < UNGUESSABLE_LENGTH ? 'secret' : 'suspect')

/** What people write where a key has to be set and is not used. */
export const DUMMY = /dummy|fake|(?<!la|con|at)test|mock|placeholder|example|unused|local(?!e)|^ci$/i

/** A field for a key often holds the key's name. It could be the key, so only a long or versioned one leaves a hash. */
const unlessNamed =
  (test: ValueTest): ValueTest =>
  (value) => {
    const secrecy = test(value)
    if (!secrecy || isKeyName(value)) return undefined
    const mayLeaveHash = value.length >= UNGUESSABLE_LENGTH || /-v\d{1,2}$/.test(value)
    return mayLeaveHash && mayBeKeyName(value) && !DUMMY.test(value) ? 'suspect' : secrecy
  }

const key = unlessNamed(always)

/** A number, a date, or a name with a version, such as `acme-1`. */
const LABEL = /^[\d./:-]{1,12}$|^[a-z]{2,15}[-_]v?\d{1,2}$/i

/** Nobody generates such a key, so the value is likely to name it. */
const unlessLabel: ValueTest = (value) =>
  key(value) && (LABEL.test(value) && !DUMMY.test(value) ? 'suspect' : key(value))

/** No provider issues a key of one or two words. Under a key's name, they are likely to describe it: `read-only`. */
const issued: ValueTest = (value) =>
  key(value) &&
  (/^[a-z]+(?:[-_ ][a-z]+)?$/i.test(value) && isEveryday(value) && !DUMMY.test(value) ? 'suspect' : unlessLabel(value))

/** For names that have everyday meanings too. */
const ifGenerated: ValueTest = (value) =>
  /^\S{8,}$/.test(value) && always(value) && !isEveryday(value) && !isEveryday(withoutNumbers(value))
    ? 'suspect'
    : undefined

/** For a cookie, and for `key` among the settings of an authentication, where it may also be the name of a header. */
const ifLong: ValueTest = (value) => (value.length >= UNGUESSABLE_LENGTH && !isWords(value) ? key(value) : undefined)

const ifGeneratedPassword: ValueTest = (value) =>
  value.length >= UNGUESSABLE_LENGTH
    ? ifGenerated(value)
    : value.length >= 6 && !isEveryday(value)
      ? always(value)
      : undefined

/** For a name under which a directory, a certificate or a resource may stand as well. */
const unlessCompound: ValueTest = (value) =>
  ifGeneratedPassword(value) && (isCompound(value) && !DUMMY.test(value) ? 'suspect' : ifGeneratedPassword(value))

const SCHEME = /^(?:bearer|basic|token|digest|api-?key|bot|aws4-\S+) +(?=\S)/i

const authorization: ValueTest = (value) =>
  SCHEME.test(value) ? always(value.replace(SCHEME, '')) : ifGenerated(value)

/** The user's name before a password. */
const USER = /^[\w.@-]{1,64}:(?=[^\s/]\S{3})|^neo4j\//

/** Such as `oauth:github` or `repo:write`. */
const SCOPE =
  /^(?:oauth2?|oidc|saml|sso|scope|role|type|provider|method|mode):|:(?:read|write|admin|manage|[a-z]{4,5}$)/i

/** Node, Docker and npm take `user:password` under `auth`, also in base64. */
const login: ValueTest = (value) => {
  if (isLoginInBase64(value)) return 'secret'
  const isLogin = USER.test(value) && !isReference(value) && !(SCOPE.test(value) && isWords(value))
  return isLogin ? password(value.replace(USER, '')) : ifGenerated(value)
}

/** The start of a password that is hashed or encrypted. */
const PROTECTION = /^(?:\$(?:2[aby]|argon2i?d?|scrypt|[156y])\$|pbkdf2_sha\d+\$|ENC\[)/

const cookie: ValueTest = (value) => (secretCookies(value).length > 0 ? 'secret' : undefined)

/** A secret, and where it stands in a text. */
export interface Found {
  start: number
  end: number
  /** Without the escapes of any JSON around it. */
  value: string
  secrecy: NonNullable<Secrecy>
}

const SESSION_COOKIE = /sid|sess|auth|token|jwt|srf/i

function secretCookies(header: string): Found[] {
  return Array.from(header.matchAll(/(?<![^; ])([^;= ]+)=([^;,\s]+)/g)).flatMap(
    ({ 0: pair, 1: name, 2: value, index }) => {
      const isPlain = /^(?:path|domain|expires|max-age)$/i.test(name!) || value!.length <= 4 || isWords(value!)
      const secrecy = SESSION_COOKIE.test(name!) ? always(value!) : !isPlain && always(value!) && 'suspect'
      return secrecy ? { start: index + name!.length + 1, end: index + pair.length, value: value!, secrecy } : []
    },
  )
}

/** These schemes have parameters. The others of them, such as the user and the region, are no secret. */
const SIGNED = /^(?:AWS4-\S+|Digest) \w+=/
const SIGNATURE =
  /(?<=Credential=)[\w-]+(?:\/\d{8})?|(?<=\b(?:Signature|response|c?nonce|opaque|nc)=\\{0,7}"?)[\w+/=-]+/g

function signatureIn(header: string, at: number): Found[] {
  return Array.from(header.matchAll(SIGNATURE), ({ 0: value, index }) => {
    return { start: at + index, end: at + index + value.length, value, secrecy: 'secret' }
  })
}

/**
 * What has to be hidden of a value that stands at `at`, where it is spelt `raw`. A credential's scheme, user or kind
 * of hash stays, as do the names and attributes of cookies: a test may be about them.
 */
export function secretsIn(value: string, test: ValueTest, at = 0, raw = value): Found[] {
  if (test === cookie) return secretCookies(raw).map((one) => ({ ...one, start: at + one.start, end: at + one.end }))
  if (SIGNED.test(value)) return signatureIn(raw, at)
  const secrecy = test(value)
  const skipped =
    (secrecy &&
      (SCHEME.exec(value) ?? PROTECTION.exec(value) ?? (test === login ? USER.exec(value) : null))?.[0].length) ||
    0
  return secrecy ? [{ start: at + skipped, end: at + raw.length, value: value.slice(skipped), secrecy }] : []
}

/** For a place in which a remark may stand as well. */
export function onlyGenerated(test: ValueTest): ValueTest {
  return (value) => (looksGenerated(value) ? test(value) : undefined)
}

/** Fields that only wrap the value of their parent, or say which of its values this is. */
const WRAPPER =
  /^(?:old|new|current|previous|before|after|from|to|S|_|#?text|val|raw|plain(?:text)?|prod(?:uction)?|staging|dev(?:elopment)?|sandbox|test|live|primary|secondary)$/

/** Whether a field holds the credential of its parent, or one of those that it lists, as in `apiKeys: { shop }`. */
export function isEntryOf(parent: string, field: string): boolean {
  if (WRAPPER.test(field)) return true
  return /(?:keys|passwords)$/i.test(parent) && !/(?:id|name|label|hash|url|at)$/i.test(field)
}

/** Whether an item of a list is the value of the one before it, as in a program's arguments and in raw headers. */
export function followsName(name: unknown, item: unknown): boolean {
  if (typeof name !== 'string' || typeof item !== 'string') return false
  if (name.startsWith('--')) return !item.startsWith('-')
  if (/(?:token|key|secret|password)$/i.test(name) && item.length >= 20 && looksGenerated(item)) return true
  return /^(?:x-|authorization$|cookie$)/i.test(name) && /^(?!x-).{8}/i.test(item) && !isWords(item)
}

const VENDORS =
  'git_?hub|gh|git_?lab|npm|pypi|slack|discord|telegram|bot|hf|hugging_?face|open_?ai|anthropic|gemini|groq|stripe|twilio|sendgrid|vault|vercel|netlify|cloudflare|sentry|notion|jira|aws|azure'

/** Tried in order on a name in snake case. The first that fits decides. */
const NAMES: [name: RegExp, test: ValueTest | undefined][] = [
  [
    /(?:^|_)(?:page|remaining|next|prev|continuation|cursor|sync|idempotency|public|publishable|sort|partition|primary|foreign|cache|routing|[bep]os|pad|stop)_?(?:key|token)$|(?:boarding|day|season|render)_pass$|(?:existing|pull|tls)_secret$/,
    undefined,
  ],
  [/^_?(?:reset|forgot|change|has|show|hide|requires?|uses?|is|needs|remember)_/, ifGeneratedPassword],
  [/pass(?:words?|wd|phrase)$|(?:db|smtp|mail|mysql|redis|admin|user)_?(?:pass|pwd)$/, password],
  [/(?:secret|master)_?keys?$/, key],
  [/(?:signing|encryption)_?keys?$/, unlessLabel],
  [
    /(?:api|access|private|account|subscription|role)_?keys?$|(?:access|refresh|auth|authorization|api|session|bearer|security|private|^id)_?token$|^x_.*(?:key|token|auth)$/,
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
  [/(?:^|_)(?:pass|pwd)$/, ifGeneratedPassword],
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
  if (/^secret(?:Key)?$/.test(name)) return (value) => (RESOURCE.test(value) ? undefined : row![1]!(value))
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
