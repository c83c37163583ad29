// What a value under the name of a credential is. Pin keys are made from what is left, so a change here can orphan pins.
import { findKeys } from './find/formats.js'
import { isEveryday, isPassphrase, isRemark } from './ordinary.js'
import { isCompound, isKeyName, isReference, mayBeKeyName } from './references.js'
import { isChosen, isLoginInBase64, isWords, looksGenerated, withoutNumbers } from './words.js'

/** A `secret` may change without a test noticing. A `suspect` is hidden too, but its hash stays. */
export type Secrecy = 'secret' | 'suspect' | undefined

/** Says what a value is, given the name that it goes by. */
export type ValueTest = (value: string) => Secrecy

/** From this length on, nobody can find a value by trying guesses against a hash. */
export const UNGUESSABLE_LENGTH = 16

const EMAIL =
  /^[a-z][a-z\d._+-]{1,63}@(?:[a-z][a-z\d-]{1,62}\.){1,4}(?:com|org|net|edu|gov|dev|app|example|test|[a-z]{2})$/

/** Stripe's and Clerk's key for browsers, which must differ from the secret one. */
const PUBLISHABLE = /^pk_(?:live|test)_/

/** A few words on one line are more often a remark than a passphrase, and no key has a space. */
const PHRASE = /^(?:[\p{L}\d'’/-]{1,20}[,.:;!?]? ){1,30}[\p{L}\d'’/-]{1,20}[.!?]?$/u

/** Such as `quota_exceeded_today`. It could be a passphrase, but then it is long enough to leave a hash. */
const isLongWording = (value: string): boolean =>
  value.length >= UNGUESSABLE_LENGTH && isWords(value.replace(/[-_]v\d$/i, ''))

/** A key of which a part is left out. It must differ from the whole key, whose leak a test may be about. */
const isShortened = (value: string): boolean =>
  /^[\w.+/=*•…<>[\]-]{12,}$/.test(value) &&
  /\w-?(?:\.{3}|…|\*{3}|•{3}|x{8}|[[<](?:redacted|hidden|masked|truncated)[\]>])/i.test(value)

/** Such as `refresh_token` or `adminAPIKey`. */
const NAME_OF_ANOTHER =
  /^(?=.{10,60}$)(?!.*[Ss]ecret)_?[a-z]{3,}(?:_[a-z]+)*(?:_key|_token|(?:[A-Z][a-z]{2,}|API)*(?:Key|Token))$|^client_?[Ss]ecret$/

const always: ValueTest = (value) => {
  if (isChosen(value)) return 'secret'
  if (isRemark(value.replace(/^Bearer /, '')) || isReference(value)) return undefined
  const isWording = PHRASE.test(value) || isLongWording(value) || NAME_OF_ANOTHER.test(value)
  return EMAIL.test(value) || PUBLISHABLE.test(value) || isShortened(value) || (isWording && !DUMMY.test(value))
    ? 'suspect'
    : 'secret'
}

/** For what has the shape of a key. After `Bearer`, the start or the ends of one have that too. */
export const unlessShortened: ValueTest = (value) => {
  const credential = value.replace(SCHEME, '')
  return credential.length <= 32 && isShortened(credential) ? 'suspect' : 'secret'
}

/** A link, as after "Reset your password:". */
const LINK = /^https?:\/\/[\w.-]{3,}(?::\d{2,5})?(?:[/?#]|$)/

export const password: ValueTest = (value) => {
  const secrecy = always(value)
  if (secrecy && LINK.test(value)) return 'suspect'
  if (secrecy && value.includes(' ')) return value.length >= UNGUESSABLE_LENGTH ? 'suspect' : secrecy
  // Stand-ins, whose hash gives nothing away.
  if (/^(?:placeholder|example|sample|changeme)$/i.test(value)) return 'suspect'
  // Password managers join words with hyphens.
  return secrecy && isLongWording(value) && isPassphrase(value.replaceAll('-', ' '), true) ? 'secret' : secrecy
}

/** For several words that are known to be no message. */
export const passphrase: ValueTest = (value) => (value.length < UNGUESSABLE_LENGTH ? 'secret' : 'suspect')

/** What people write where a key has to be set and is not used. */
export const DUMMY = /dummy|fake|(?<!la|con|at)test|mock|placeholder|example|unused|local(?!e)|^ci$/i

/** A field for a key often holds the key's name. It could be the key, so only a long or versioned one leaves a hash. */
export const unlessNamed =
  (test: ValueTest): ValueTest =>
  (value) => {
    const secrecy = test(value)
    if (!secrecy || isKeyName(value)) return undefined
    const mayLeaveHash = value.length >= UNGUESSABLE_LENGTH || /-v\d{1,2}$/.test(value)
    return mayLeaveHash && mayBeKeyName(value) && !DUMMY.test(value) ? 'suspect' : secrecy
  }

export const key = unlessNamed(always)

/** A number, a date, or a name with a version, such as `acme-1`. */
const LABEL = /^[\d./:-]{1,12}$|^[a-z]{2,15}[-_]v?\d{1,2}$/i

/** Nobody generates such a key, so the value is likely to name it. */
export const unlessLabel: ValueTest = (value) =>
  key(value) && (LABEL.test(value) && !DUMMY.test(value) ? 'suspect' : key(value))

/** No provider issues a key of one or two words. Under a key's name, they are likely to describe it: `read-only`. */
export const issued: ValueTest = (value) =>
  key(value) &&
  (/^[a-z]+(?:[-_ ][a-z]+)?$/i.test(value) && isEveryday(value) && !DUMMY.test(value) ? 'suspect' : unlessLabel(value))

/** For a name under which an id is as likely as a key, as in `jiraKey: 'PROJ-1234'`. */
export const unlessId: ValueTest = (value) => {
  const [secrecy, words] = [issued(value), withoutNumbers(value)]
  return secrecy && /[-_:]/.test(value) && isWords(words) && isEveryday(words) && !DUMMY.test(value)
    ? 'suspect'
    : secrecy
}

/** For names that have everyday meanings too. */
export const ifGenerated: ValueTest = (value) =>
  /^\S{8,}$/.test(value) && always(value) && !isEveryday(value) && !isEveryday(withoutNumbers(value))
    ? 'suspect'
    : undefined

/** For a cookie, and for `key` among the settings of an authentication, where it may also be the name of a header. */
export const ifLong: ValueTest = (value) =>
  value.length >= UNGUESSABLE_LENGTH && !isWords(value) ? key(value) : undefined

export const ifGeneratedPassword: ValueTest = (value) =>
  value.length >= UNGUESSABLE_LENGTH
    ? ifGenerated(value)
    : value.length >= 6 && !isEveryday(value)
      ? always(value)
      : undefined

/** For a name under which a directory, a certificate or a resource may stand as well. */
export const unlessCompound: ValueTest = (value) => {
  const secrecy = ifGeneratedPassword(value)
  return secrecy && isCompound(value) && /[/,]|^[A-Z]{2,3}-/.test(value) && !DUMMY.test(value) ? 'suspect' : secrecy
}

const SCHEME = /^(?:(?:bearer|basic|token|digest|api-?key|bot|aws4-\S+) +){1,3}(?=\S)/i

export const authorization: ValueTest = (value) =>
  SCHEME.test(value) ? always(value.replace(SCHEME, '')) : ifGenerated(value)

/** Any scheme and its credential, which may be a parameter: `SSWS …`, `Token token="…"`. */
const CREDENTIALS = /^([a-z][\w-]{1,30}) +((?:token|key|api_?key)="?)?([^\s"]*)"?$/i

/** A vendor may make up a scheme. After an unlikely one, as in `approved ch_3Nx…`, the rest may be an id. */
function testAfter(scheme: string): ValueTest {
  if (/key|token|oauth|^(?:ssws|splunk)$/i.test(scheme))
    return (value) => (isEveryday(value) ? undefined : ifLong(value))
  return (value) => (value.length >= UNGUESSABLE_LENGTH ? ifGenerated(value) : undefined)
}

/** The user's name before a password. */
const USER = /^[\w.@-]{1,64}:(?=[^\s/]\S{3})|^neo4j\//

/** Such as `oauth:github` or `repo:write`. */
const SCOPE =
  /^(?:oauth2?|oidc|saml|sso|scope|role|type|provider|method|mode):|:(?:read|write|admin|manage|[a-z]{4,5}$)/i

/** Node, Docker and npm take `user:password` under `auth`, also in base64. */
export const login: ValueTest = (value) => {
  if (isLoginInBase64(value)) return 'secret'
  const isLogin = USER.test(value) && !isReference(value) && !(SCOPE.test(value) && isWords(value))
  return isLogin ? password(value.replace(USER, '')) : ifGenerated(value)
}

/** The start of a password that is hashed or encrypted. */
const PROTECTION =
  /^(?:\$(?:2[aby]|argon2i?d?|scrypt|[156y])\$|(?:pbkdf2|scrypt|argon2|SCRAM-SHA)[\w:-]{0,20}\$|\{(?:bcrypt|scrypt|argon2|S?SHA\d{0,3})}|ENC[[(])/

export const cookie: ValueTest = (value) => (secretCookies(value).length > 0 ? 'secret' : undefined)

/** A secret, and where it stands in a text. */
export interface Found {
  start: number
  end: number
  /** Without the escapes of any JSON around it. */
  value: string
  secrecy: NonNullable<Secrecy>
}

export const SESSION_COOKIE = /sid|sess|auth|token|jwt|srf/i

function secretCookies(header: string): Found[] {
  return Array.from(header.matchAll(/(?<![^; ])([^;= ]+)=([^;,\s]+)/g)).flatMap(
    ({ 0: pair, 1: name, 2: value, index }) => {
      const isPlain = /^(?:path|domain|expires|max-age)$/i.test(name!) || value!.length <= 4 || isWords(value!)
      const isSession = SESSION_COOKIE.test(name!) && !/(?:type|role|mode|method|provider|state|status)$/i.test(name!)
      const secrecy = isSession ? always(value!) : !isPlain && always(value!) && 'suspect'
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

/** Whether a value is keys that their shape gives away, with quotes, commas or a variable's name around them. */
function onlyWrapsKeys(value: string): boolean {
  const rest = findKeys(value).reduce((text, { key }) => text.replace(key, ''), value)
  return rest !== value && /^(?=.*[="',])(?:[A-Z_]+=)?[ \\"',]*$/.test(rest)
}

/**
 * What has to be hidden of a value that stands at `at`, where it is spelt `raw`. A credential's scheme, user or kind
 * of hash stays, as do the names and attributes of cookies: a test may be about them.
 */
export function secretsIn(value: string, test: ValueTest, at = 0, raw = value): Found[] {
  if (test === cookie) return secretCookies(raw).map((one) => ({ ...one, start: at + one.start, end: at + one.end }))
  if (SIGNED.test(value)) return signatureIn(raw, at)
  // A space or a line break around a key is a common fault, so it must show.
  const core = value.trim()
  if (core !== value && /^(?:Bearer |Basic )?\S+$/.test(core) && raw.includes(core))
    return secretsIn(core, test, at + raw.indexOf(core))
  const [, scheme, parameter, credential = ''] = (test === authorization && CREDENTIALS.exec(value)) || []
  if (scheme && (parameter || !SCHEME.test(value)) && raw.includes(credential))
    return secretsIn(credential, parameter ? always : testAfter(scheme), at + raw.lastIndexOf(credential))
  const secrecy = test(value)
  const skipped =
    (secrecy &&
      (SCHEME.exec(value) ?? PROTECTION.exec(value) ?? (test === login ? USER.exec(value) : null))?.[0].length) ||
    0
  return secrecy && !onlyWrapsKeys(raw.slice(skipped))
    ? [{ start: at + skipped, end: at + raw.length, value: value.slice(skipped), secrecy }]
    : []
}

/** For a place in which a remark may stand as well. */
export function onlyGenerated(test: ValueTest): ValueTest {
  return (value) => (looksGenerated(value) ? test(value) : undefined)
}
