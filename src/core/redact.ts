import { replaceMatches } from './mask.js'
import { type Json, mapChildren } from './plain.js'

/** Text, or regular expressions, to keep out of judge prompts, pins, baselines and reports. */
export type RedactPatterns = readonly (string | RegExp)[]

const REDACTED = '[redacted]'
const MIN_SECRET_LENGTH = 8

const CREDENTIAL_FIELD =
  /(?:(?:api|access|secret|private)[-_]?key|(?:access|refresh|auth|api|session|bearer|id)[-_]token|(?:access|refresh|auth|api|session|bearer)token|(?:client|api|app|webhook)[-_]?secret|authorization|password|passwd|passphrase|cookie)$/i
// These names also have everyday meanings, such as `token: 'USDC'`, so the value must look like a credential too.
const MAYBE_CREDENTIAL_FIELD = /^(?:token|idtoken|secret|credentials?)$/i
const KNOWN_KEY =
  /\b(?:sk-(?=[\w-]{0,80}\d)[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|AKIA[\dA-Z]{16}|AIza[\w-]{35}|xox[abprs]-[\w-]{20,}|Bearer (?=[\w.~+/-]{0,80}\d)[\w.~+/-]{20,}=*)/g

/**
 * Removes credential fields, well-known kinds of key and the user's patterns. The result is the same on every
 * machine, so it is what a pin's key is made from.
 */
export function redactCredentials(json: Json, patterns: RedactPatterns): Json {
  return rewrite(json, (text) => withoutPatterns(text, patterns), true)
}

/** Makes a function that removes the values of this process's `*_KEY`, `*_TOKEN` and `*_SECRET` variables. */
export function secretRemover(): <T extends Json>(json: T) => T {
  const secrets = Object.keys(process.env)
    .filter((name) => /_(?:KEY|TOKEN|SECRET)$/i.test(name))
    .map((name) => process.env[name]?.trim() ?? '')
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .flatMap((value) => [...new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])])
    .sort((a, b) => b.length - a.length)
  const remove = (text: string): string => secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
  return <T extends Json>(json: T) => (secrets.length > 0 ? (rewrite(json, remove, false) as T) : json)
}

/** Makes a function that removes all of the above from text that is about to be shown or stored. */
export function textRedactor(patterns: RedactPatterns): (text: string) => string {
  const removeSecrets = secretRemover()
  return (text) => withoutPatterns(removeSecrets(text), patterns)
}

function withoutPatterns(text: string, patterns: RedactPatterns): string {
  return patterns.reduce<string>(
    (rest, pattern) => replaceMatches(rest, pattern, REDACTED),
    text.replace(KNOWN_KEY, REDACTED),
  )
}

function isCredential(key: string, value: Json): boolean {
  if (typeof value !== 'string' || value === '') return false
  // A card payment's `authorization: 'declined'` is a result, not a header.
  if (/authorization$/i.test(key)) return /^(?:bearer|basic|token|digest|api-?key) |[\d_=-]/i.test(value)
  return CREDENTIAL_FIELD.test(key) || (MAYBE_CREDENTIAL_FIELD.test(key) && /^\S{8,}$/.test(value))
}

function rewrite(root: Json, change: (text: string) => string, fields: boolean): Json {
  if (typeof root === 'string') return change(root)
  // The same few keys come up again and again.
  const keys = new Map<string, { secret: boolean; suspect: boolean }>()
  const about = (key: string): { secret: boolean; suspect: boolean } =>
    keys.get(key) ??
    keys
      .set(key, {
        secret: change(key) !== key,
        suspect: fields && (CREDENTIAL_FIELD.test(key) || MAYBE_CREDENTIAL_FIELD.test(key)),
      })
      .get(key)!

  const visit = (json: Json): Json => {
    if (typeof json === 'string') return change(json)
    if (json === null || typeof json !== 'object') return json
    if (Array.isArray(json)) return json.map(visit)
    const copy = mapChildren(json, (child, key) =>
      about(key).suspect && isCredential(key, child) ? REDACTED : visit(child),
    )
    if (!Object.keys(json).some((key) => about(key).secret)) return copy
    // Numbered, so that two redacted keys do not become one.
    return Object.fromEntries(
      Object.entries(copy!).map(([key, child], at) => [about(key).secret ? `${change(key)} ${at}` : key, child]),
    )
  }
  return visit(root)
}
