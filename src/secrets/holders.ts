// Which variable held which secret. A secret may be rotated, or come from elsewhere on another machine, but the secret
// of one variable in the place of another's is a change.
import { sha256 } from '../core/hash.js'
import { secretMarker, secretNumbers } from '../core/markers.js'
import type { Json } from '../core/plain.js'
import { DUMMY, UNGUESSABLE_LENGTH } from './rules.js'
import { credentialVariables, type Variable } from './variables.js'
import { isWords, withoutNumbers } from './words.js'

/** The marker of a secret, with its number or the names of its variables. */
const LABELLED = /\[redacted:(?!secret])(\w[\w+?]*)]/g

const GUESS = '?'

const isNumber = (label: string): boolean => /^\d+$/.test(label)

/** Several variables may hold one value, as one dummy does. */
export function namesOf(value: string, variables: Variable[]): string[] {
  return variables.flatMap((one) => (one.value === value.trim() && one.name ? one.name : []))
}

/** Such as `[redacted:SHOP_KEY]` or `[redacted:GH_TOKEN+GITHUB_TOKEN]`. Nothing if no variable holds the value. */
export function variableMarker(value: string, variables: Variable[]): string | undefined {
  const names = namesOf(value, variables)
  return names.length > 0 ? secretMarker(names.sort().join('+')) : undefined
}

/** Stripe's keys for test mode, and the examples in AWS's manual. Both are too long to be guessed from a hash. */
const FOR_TESTS = /^[sr]k_test_\w{16}|^(?:A[KS]IA\w{9}|[\w/+]{30})EXAMPLE(?:KEY)?$/

const looksReal = (value: string): boolean =>
  value.length >= UNGUESSABLE_LENGTH && !isWords(withoutNumbers(value)) && !DUMMY.test(value)

const isForTests = (label: string): boolean => /^test_[\da-f]+$/.test(label)

/** The marker that says where a sure secret is from, or else that it is only for tests. Nothing if neither is known. */
export function namedMarker(value: string, variables: Variable[]): string | undefined {
  const marker = variableMarker(value, variables)
  return marker || !FOR_TESTS.test(value) ? marker : secretMarker(`test_${sha256(value).slice(0, 8)}`)
}

/** A variable's marker for a word that nothing shows to be a secret. It can only be that variable's dummy. */
export const asGuess = (marker: string): string => marker.replace(']', `+${GUESS}]`)

/** What each different secret in a text is marked with, in the order in which they stand. */
export function labelsIn(text: string): string[] {
  return text.includes('[redacted:') ? [...new Set(Array.from(text.matchAll(LABELLED), ([, label]) => label!))] : []
}

export const hasNames = (labels: string[]): boolean => !labels.every(isNumber)

/** JSON with a number for every secret. This is the same wherever its secrets come from. */
export function numbered<Q extends Json>(json: Q): Q {
  const text = JSON.stringify(json)
  return text.includes('[redacted:') ? (JSON.parse(text.replace(LABELLED, secretNumbers())) as Q) : json
}

/**
 * Whether a secret now comes from another variable than the stored one. Where that is not set, the machine may have
 * another name for it, unless the new value is a guess or stood in another place before. A value for tests and a real
 * one are never the same, but the first may be the default for a variable.
 */
export function isSwapped(stored: string[], now: string[]): boolean {
  return now.some((label, at) => {
    const old = stored[at] ?? '0'
    const [before, after] = [new Set(old.split('+')), new Set(label.split('+'))]
    if (isForTests(old))
      return isNumber(label) || credentialVariables().some(({ name, value }) => after.has(name) && looksReal(value))
    if (isNumber(old) && isForTests(label)) return true
    if (isNumber(label) || !before.isDisjointFrom(after)) return false
    const hasMoved = stored.some((other) => other.split('+').some((name) => after.has(name)))
    return hasMoved || after.has(GUESS) || credentialVariables().some(({ name }) => before.has(name))
  })
}

/** Whether a text says what a stored one does, with each secret from the same variable as far as anyone can tell. */
export function fits(stored: string, now: string): boolean {
  return stored === now || (numbered(stored) === numbered(now) && !isSwapped(labelsIn(stored), labelsIn(now)))
}

/** A stored value and a new one, in which secrets in the same order have the same markers unless one is swapped. */
export function comparable(stored: Json, now: Json): [stored: Json, now: Json] {
  const [before, after] = [labelsIn(JSON.stringify(stored)), labelsIn(JSON.stringify(now))]
  return isSwapped(before, after) ? [stored, now] : [numbered(stored), numbered(now)]
}

/** This machine's variables. Those that a stored text names count as secret, since they hold a dummy at least. */
export function variablesFor(stored: string): Variable[] {
  const names = new Set(labelsIn(stored).flatMap((label) => label.split('+')))
  const variables = credentialVariables()
  const values = new Set(variables.flatMap(({ name, value }) => (names.has(name) ? value : [])))
  return variables.map((variable) => (values.has(variable.value) ? { ...variable, secret: true } : variable))
}

/** How a question finds its pin: by `key`, or else by `alias` if none of its `secrets` is swapped. */
export interface PinKeys {
  key: string
  alias: string
  secrets: string[]
}

export function pinKeys<Q extends Json>(content: Q, keyOf: (content: Q) => string): PinKeys {
  const [key, secrets] = [keyOf(content), labelsIn(JSON.stringify(content))]
  return { key, alias: hasNames(secrets) ? keyOf(numbered(content)) : key, secrets }
}

export type StoredKeys = Pick<PinKeys, 'key'> & Partial<PinKeys>

/** The fields by which a pin is found where its secrets differ. One that replaces `old` keeps what that knew of them. */
export function storedKeys(key: string, safe: PinKeys, old?: Partial<PinKeys>): StoredKeys {
  const secrets = old?.secrets ?? safe.secrets
  return { key, ...(safe.alias !== key && { alias: safe.alias }), ...(hasNames(secrets) && { secrets }) }
}
