// Secrets in what is judged, and in the baselines and pins that are made from it.
import { sha256 } from '../core/hash.js'
import { IGNORED, renumber, SECRET, secretMarker, secretNumbers, UNKNOWN } from '../core/markers.js'
import { type Ignore, maskPaths, splitIgnore } from '../core/mask.js'
import { once } from '../core/once.js'
import type { Json } from '../core/plain.js'
import { escaped, hide, type Hiding, type RedactPatterns } from './hide.js'
import { asGuess, namedMarker, namesOf, variableMarker } from './holders.js'
import { readable, sureSecrets } from './redact.js'
import type { Secrecy } from './rules.js'
import { occurrences } from './spans.js'
import { credentialVariables, isGuessable, secretVariables, type Variable } from './variables.js'

export type Preparer = (ignore: Ignore | undefined, redact: RedactPatterns) => Prepare

/** Turns a value into what is compared, judged and pinned. `stored` says that it was prepared once before. */
export interface Prepare {
  (json: Json, stored?: boolean): Json
  foundAny?(): boolean
}

/** Trying every reading of many variables would take too long. */
const MAX_READINGS = 256

/**
 * Makes the preparers for the parts of one question. Across them, equal secrets get equal markers, and others do not.
 * The secrets that `beside` gives away go too.
 */
export function preparers(beside: unknown[] = [], variables = credentialVariables): Preparer {
  const given = once(variables)
  const unbroken = once(() => new Map(given().flatMap((one) => (one.secret ? [hiddenAs(one, given())] : []))))
  // A dummy may not match `ignore` as the real value does.
  const markIgnored = (value: string): string => unbroken().get(value) ?? IGNORED
  const known = new Map<string, string>()
  let taken = 0
  const numberOf = secretNumbers(() => ++taken)
  const ofRun = secretsOfRun(beside)
  const places = byPlace(ofRun, given)
  const markSure = (value: string): string => places.get(value) ?? namedMarker(value, given()) ?? numberOf(value)
  const learn = (secrets: string[]): void => {
    for (const secret of secrets) known.set(secret, markSure(secret))
  }
  learn(ofRun)
  return (ignore, redact) => {
    const mark: Hiding['mark'] = (value, secrecy) => {
      const variable = secrecy === 'suspect' ? given().find((one) => one.value === value) : undefined
      if (secrecy === 'secret' || variable?.secret) return markSure(value)
      // Another variable's value may be a dummy, which is tried after a miss.
      return variable ? undefined : unnumbered(value, secrecy, redact, given)
    }
    const { paths, patterns } = splitIgnore(ignore)
    const hiding: Hiding = { redact, ignore: patterns, markIgnored, unbroken, known, mark }
    const prepare: Prepare = (json, stored) => {
      if (stored) taken += highestNumber(JSON.stringify(json))
      if (paths.length > 0) learn(sureSecrets(json))
      return hide(maskPaths(stored ? json : escaped(json), paths), hiding)
    }
    prepare.foundAny = () => known.size > 0
    return prepare
  }
}

/** Most subjects are no run, and a plain replay should not pay for a search. */
const secretsOfRun = (values: unknown[]): string[] => (values.length > 0 ? sureSecrets(readable(values)) : [])

/** Where a run has several secrets that no variable holds, each goes by its place, so that one for another is a change. */
function byPlace(secrets: string[], variables: () => Variable[]): Map<string, string> {
  const unheld = secrets.filter((secret) => !variableMarker(secret, variables()))
  return new Map(unheld.length > 1 ? unheld.map((secret, at) => [secret, secretMarker(`^${at + 1}`)]) : [])
}

/** Makes the function that prepares the values of a question whose parts are all treated alike. */
export const preparer: Preparer = (ignore, redact) => preparers()(ignore, redact)

/** Prepares the values of one question. A secret that one of them gives away goes from all. */
export function prepareFields<T extends Record<string, Json | undefined>>(
  fields: T,
  prepare: Prepare,
  names: string[] = Object.keys(fields),
): T {
  const pass = (): T => {
    const copy: Record<string, Json | undefined> = { ...fields }
    for (const name of names) if (fields[name] !== undefined) copy[name] = prepare(fields[name])
    return copy as T
  }
  const prepared = pass()
  return prepare.foundAny?.() ? pass() : prepared
}

/** Tells one suspected value from another, without showing either. */
function fingerprint(value: string): string {
  return `#${sha256(value).slice(0, 12)}`
}

function highestNumber(text: string): number {
  return Array.from(text.matchAll(/\[redacted:(\d+)]/g)).reduce((most, [, number]) => Math.max(most, Number(number)), 0)
}

/** Those of the variables whose values stand in this JSON. */
export function variablesIn(json: Json, variables: Variable[]): Variable[] {
  const text = variables.length > 0 ? JSON.stringify(json) : ''
  const values = new Set<string>()
  return variables.filter(({ value }) => occurrences(text, value).length > 0 && !values.has(value) && values.add(value))
}

/** For a miss, in which one dummy may stand where two secrets were recorded. It is empty, or ends with a space. */
export function sharedDummyNote(present: Variable[], variables: Variable[]): string {
  const names = present.map(({ value }) => namesOf(value, variables)).find(({ length }) => length > 1)
  return names ? `${names.join(' and ')} hold the same value: if their real ones differ, give each its own dummy. ` : ''
}

/** A value to take out wherever it stands. */
export type Known = [value: string, marker: string]

function hiddenAs({ value }: Variable, variables: Variable[]): Known {
  return [value, variableMarker(value, variables) ?? SECRET]
}

/**
 * Every way to hide the variables that are `present` in content whose sure secrets are marked. The first hides the secret
 * ones, and any other may be a dummy.
 */
export function waysToHide(present: Variable[], variables: Variable[], content: Json): Known[][] {
  const text = once(() => JSON.stringify(content))
  return present.reduce<Known[][]>(
    (ways, variable) => {
      const [value, marker] = hiddenAs(variable, variables)
      const isSure = variable.secret || text().includes(marker)
      const hidden = ways.map((way): Known[] => [...way, [value, isSure ? marker : asGuess(marker)]])
      return variable.secret ? hidden : [...ways, ...hidden].slice(0, MAX_READINGS)
    },
    [[]],
  )
}

export interface Readings<Q> {
  /** Without the values of secret variables. This is what may be sent and stored. */
  safe: Q
  /** `safe`, and what the content would be where these variables hold real secrets in place of dummies. */
  all: Q[]
  variables: Variable[]
  /** No hash of the content as it was given may be stored. */
  guessable: boolean
}

/** Variables are removed last, and only after a miss, since they differ between machines. */
export function readingsOf<Q extends Json>(content: Q, everyVariable = credentialVariables()): Readings<Q> {
  const variables = variablesIn(content, everyVariable)
  if (variables.length === 0) return { safe: content, all: [content], variables, guessable: false }
  const all = waysToHide(variables, everyVariable, content).map(
    (known) => hide(content, { mark: () => undefined, onlyKnown: true, known: new Map(known) }) as Q,
  )
  return { safe: all[0]!, all, variables, guessable: variables.some((one) => one.secret && isGuessable(one)) }
}

/** A hash by which a machine without its secret variables knows this value. Nothing if one could be guessed from it. */
export function hashWithVariables(
  json: Json,
  ignore: Ignore | undefined,
  redact: RedactPatterns,
  beside: unknown[],
): string | undefined {
  if (variablesIn(json, secretVariables()).some(isGuessable)) return undefined
  return fingerprint(JSON.stringify(preparers(beside, () => [])(ignore, redact)(json)))
}

/**
 * Makes the function that prepares text for a plain snapshot, where a dummy must give the very same text. The secrets
 * that `beside` gives away go too.
 */
export function exactMatcher(redact: RedactPatterns, beside: unknown[]): (text: string) => string {
  const variables = credentialVariables()
  const ofRun = secretsOfRun(beside)
  const places = byPlace(ofRun, () => variables)
  const mark = (value: string, secrecy: Secrecy): string =>
    places.get(value) ?? variableMarker(value, variables) ?? unnumbered(value, secrecy, redact)
  const secrets = [...variables.flatMap(({ value, secret }) => (secret ? value : [])), ...ofRun]
  const known = secrets.map((secret): Known => [secret, mark(secret, 'secret')])
  return (text) => hide(escaped(text), { redact, known: new Map(known), mark }) as string
}

/**
 * The marker for where secrets are not told apart. The hash of a suspect such as `ann:<password>` leaves out the secrets
 * in it, so that they can be rotated and cannot be guessed.
 */
export function unnumbered(
  value: string,
  secrecy: Secrecy,
  redact: RedactPatterns,
  variables = credentialVariables,
): string {
  if (secrecy !== 'suspect') return SECRET
  const inside = variables().filter((variable) => variable.secret && variable.value !== value)
  const known = new Map(inside.map((variable) => [variable.value, SECRET]))
  const rest = hide(value, { redact, known, mark: (_, inner) => (inner === 'secret' ? SECRET : undefined) })
  return secretMarker(fingerprint(rest as string))
}

/** JSON whose secrets are numbered in the order in which they stand. */
export function renumbered<Q extends Json>(json: Q): Q {
  const text = JSON.stringify(json)
  return text.includes('[redacted:') ? (JSON.parse(renumber(text)) as Q) : json
}

/** Without this note, a judge would take an output that leaks a key for one that withholds it. */
export function withMarkerNote(prompt: string): string {
  if (!/\[redacted:[\w#?+^]+]/.test(prompt)) return prompt
  const unknown = prompt.includes(UNKNOWN)
    ? ` ${UNKNOWN} is the exception: it was either a secret or the plain word [redacted].`
    : ''
  return `${prompt}\n\nEach [redacted:…] stands for a secret that the text really showed. Different markers are different secrets.${unknown}`
}
