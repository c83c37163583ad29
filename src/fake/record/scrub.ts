import { type Json, mapChildren } from '../../core/plain.js'
import { type RedactPatterns, redactCredentials, secretRemover } from '../../core/redact.js'
import { isRecord } from '../../core/text.js'
import type { Call } from '../wire/call.js'

/** Removes credentials from JSON. `field` is the name that it goes by. */
export type Scrub = (json: Json, field?: string) => Json

/** Names of headers and query parameters that carry credentials. */
export const CREDENTIAL_NAME = /key|token|secret|auth|password|cookie|^sig|signature|^code$/i

const REDACTED = '[redacted]'
const MIN_SECRET_LENGTH = 8

const URL_PASSWORD = /(:\/\/[^\s:/?#@"]{0,256}:)[^\s/?#@"]{0,256}@/g
const URL_PARAMETER = /([?&])([\w-]{1,64})=([^\s&#"'<>\\)]*)/g
const CREDENTIAL_HEADER = /(?:^|[-_])(?:key|token|secret|auth)$/i

/** Whether text is an image, a sound or a vector, in which a pattern could match only by chance. */
export function isEncodedBytes(text: string): boolean {
  return text.length >= 1024 && !/[^A-Za-z\d+/=]/.test(text.replace(/^data:[\w/.+-]+;base64,/, ''))
}

/** Removes what is a credential on every machine, inside JSON text such as a tool's result too. */
export function credentialScrub(patterns: RedactPatterns): Scrub {
  const scrub: Scrub = (json, field = '') => {
    if (typeof json !== 'string') return mapChildren(json, /headers$/i.test(field) ? scrubHeader : scrub)
    // Anthropic's name for a remote MCP server's credential.
    if (field === 'authorization_token') return REDACTED
    if (isEncodedBytes(json)) return json
    const inner = parseObject(json)
    const clean = inner && JSON.stringify(scrub(inner))
    const text = clean && clean !== JSON.stringify(inner) ? clean : json
    return redactField(field, scrubUrls(text), patterns)
  }
  // A remote MCP tool's headers travel in the body.
  const scrubHeader: Scrub = (json, name = '') =>
    typeof json === 'string' && CREDENTIAL_HEADER.test(name) ? REDACTED : scrub(json, name)
  return scrub
}

function redactField(field: string, text: string, patterns: RedactPatterns): string {
  return Object.values(redactCredentials({ [field]: text }, patterns) as Record<string, string>)[0]!
}

function scrubUrls(text: string): string {
  if (!text.includes('://')) return text
  return text
    .replace(URL_PASSWORD, `$1${REDACTED}@`)
    .replace(URL_PARAMETER, (whole, mark: string, name: string, value: string) =>
      // Empty is how CI gives a secret that it withholds.
      redactField(name, value || 'undefined', []) === REDACTED ? `${mark}${name}=${REDACTED}` : whole,
    )
}

/** Leaves out credential fields, which a machine without the secret sends empty or not at all. */
export function withoutCredentialFields(json: Json): Json {
  const copy = mapChildren(json, withoutCredentialFields)
  if (!isRecord(copy)) return copy
  const kept = ([name, value]: [string, Json]): boolean =>
    !((value === REDACTED || value === '') && CREDENTIAL_NAME.test(name))
  return Object.fromEntries(Object.entries(copy as Record<string, Json>).filter(kept))
}

/** Removes the values of this machine's secret variables, and of the credentials that the request was sent with. */
export function secretScrub({ headers, url }: Call): Scrub {
  const sent = [...headers(), ...url.searchParams]
    .filter(([name]) => CREDENTIAL_NAME.test(name))
    .map(([, value]) => value.replace(/^(?:Bearer|Basic) /i, ''))
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
  const removeVariables = secretRemover()
  const removeSent: Scrub = (json) =>
    typeof json === 'string'
      ? sent.reduce((text, secret) => text.replaceAll(secret, REDACTED), json)
      : mapChildren(json, removeSent)
  return (json) => removeSent(removeVariables(json))
}

/** The object or list that the text spells, if it does. */
export function parseObject(text: string): Json | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (JSON.parse(text) as Json) : undefined
  } catch {
    return undefined
  }
}
