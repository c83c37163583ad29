// Environment variables whose values may be secret. Reading them is slow, so a replay that hides nothing seldom does.
import { valueTest } from './names.js'
import { isStatus } from './ordinary.js'
import { isCompound, isKeyName, isReference } from './references.js'
import { DUMMY, UNGUESSABLE_LENGTH } from './rules.js'
import { isWords, withoutNumbers } from './words.js'

export interface Variable {
  name: string
  value: string
  /** False for a value such as `SORT_KEY=created_at`, which is never hidden. It may still be a dummy for a secret. */
  secret: boolean
}

const NAME = /(?:_(?:KEY|TOKEN|SECRET|PASS|PWD?|PAT)|APIKEY|ACCESS_KEY_ID|PASS(?:WORD|WD|PHRASE))$/i
const PASSWORD_NAME = /(?:PASS(?:WORD|WD|PHRASE)?|PWD|_PW)$/i
const PUBLIC_NAME = /(?:^|_)(?:PUBLIC|PUBLISHABLE|IDEMPOTENCY|SORT|PARTITION|CACHE)_KEY$/i

/** `STRIPE_KEY_LIVE` holds what `STRIPE_KEY` would. */
const withoutStage = (name: string): string => name.replace(/_(?:PROD(?:UCTION)?|STAGING|DEV|TEST|LIVE|\d)$/i, '')

/** Such as `DB_PASSWORD_REPLICA`. */
const isQualified = (name: string): boolean => /(?:PASSWORD|SECRET|KEY|TOKEN)_/i.test(name) && Boolean(valueTest(name))

const MIN_LENGTH = { key: 8, password: 6 }

/** What images and tutorials set as a password. Hiding these would hide the word. */
export const isDefaultPassword = (value: string): boolean =>
  /^(?:password|postgres(?:ql)?|mariadb|mysql|mongodb|redis|secret|example|default|test(?:ing)?|admin|root|guest)$/i.test(
    value,
  )

/** This process's variables that are named like a secret, the longest value first. */
export function credentialVariables(): Variable[] {
  const { env } = process
  return Object.keys(env)
    .filter((name) => (NAME.test(withoutStage(name)) || isQualified(name)) && env[name]?.trim())
    .sort()
    .map((name) => ({ name: name.replace(/\W/g, '_'), value: env[name]!.trim() }))
    .map(({ name, value }) => ({ name, value, secret: isSecretValue(withoutStage(name), value) }))
    .sort((a, b) => b.value.length - a.value.length || Number(b.secret) - Number(a.secret))
}

export function secretVariables(): Variable[] {
  return credentialVariables().filter(({ secret }) => secret)
}

export function isSecretValue(name: string, value: string): boolean {
  if (isDefaultPassword(value) || isStatus(value) || isReference(value)) return false
  if (PASSWORD_NAME.test(name)) return value.length >= MIN_LENGTH.password
  if (value.length < MIN_LENGTH.key || PUBLIC_NAME.test(name) || isKeyName(value)) return false
  const test = valueTest(name.toUpperCase())
  if (!NAME.test(name)) return Boolean(test?.(value))
  if (/_SECRET$/i.test(name)) return !(/(?:TLS|PULL|EXISTING)_SECRET$/i.test(name) && isCompound(value))
  if (/PROJECT_KEY$/i.test(name) && isCompound(value)) return false
  // A number does not make a key of words, as in `STORAGE_KEY=app_settings_v2` and `ISSUE_KEY=PROJ-1234`.
  const words = withoutNumbers(value)
  if (test?.(isWords(words) && !DUMMY.test(words) ? words : value)) return true
  // Words may be a passphrase or a dummy, but not under a name such as `SORT_KEY`.
  if (!test) return value.length >= 2 * UNGUESSABLE_LENGTH && /^[\w+=-]+$/.test(value) && !isWords(value)
  return isWords(value) && (DUMMY.test(value) || /^[a-z]+(?:[- ][a-z]+){2}/i.test(value))
}

/** Whether a hash of text that holds this value would let someone test guesses at it. */
export function isGuessable({ name, value }: Pick<Variable, 'name' | 'value'>): boolean {
  return value.length < UNGUESSABLE_LENGTH || PASSWORD_NAME.test(withoutStage(name)) || /PASSWORD_/i.test(name)
}
