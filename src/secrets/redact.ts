// Secrets in what is only shown. Nothing is compared with it, so every secret looks the same.
import { REDACTED } from '../core/markers.js'
import { type Json, toPlain } from '../core/plain.js'
import { hide, type Hiding, type RedactPatterns } from './hide.js'
import { SPELLINGS } from './spellings.js'
import { secretVariables } from './variables.js'

export type { RedactPatterns }

/** Removes credential fields, well-known kinds of key and the user's patterns from JSON. */
export function redactCredentials(json: Json, redact: RedactPatterns): Json {
  return hide(json, { redact, mark: () => REDACTED })
}

/** Those of the values that can be read. The others are not printed whole either. */
export function readable(values: unknown[]): Json {
  return values.map((value) => {
    try {
      return toPlain(value, 'value', Infinity)
    } catch {
      return null
    }
  })
}

/** Leaves a mere suspect as it is. */
export const markIfSure: Hiding['mark'] = (_, secrecy) => (secrecy === 'secret' ? REDACTED : undefined)

/** The sure secrets in JSON. A field that is about to be ignored may be all that gives one away. */
export function sureSecrets(json: Json): string[] {
  const known = new Map<string, string>()
  hide(json, { known, mark: markIfSure })
  return [...known.keys()]
}

/** Makes a function that says whether JSON holds what is surely a secret. */
export function secretDetector(redact: RedactPatterns): (json: Json) => boolean {
  const known = secretVariables().map(({ value }) => [value, REDACTED] as const)
  return (json) =>
    JSON.stringify(hide(json, { redact, mark: markIfSure, known: new Map(known) })) !== JSON.stringify(json)
}

/**
 * Makes a function that removes all secrets, with the values of secret variables, from text. The secrets of `quoted`
 * go too, since a part of a command may be quoted without the name or the first line that gives them away.
 */
export function textRedactor(
  redact: RedactPatterns,
  variables = secretVariables(),
  quoted: unknown[] = [],
): (text: string) => string {
  const known = new Map(variables.map(({ value }) => [value, REDACTED]))
  const note: Hiding['mark'] = (secret) => {
    for (const line of secret.split(/[\r\n]+|\\+[rn]/)) if (line.trim()) known.set(line.trim(), REDACTED)
    return REDACTED
  }
  hide(readable(quoted), { redact, mark: note })
  const values = [...known.keys(), ...redact.filter((pattern) => typeof pattern === 'string')]
  return (text) => withoutCutOff(hide(text, { redact, mark: () => REDACTED, known: new Map(known) }) as string, values)
}

const MIN_CUT_LENGTH = 6

/** A message may have been shortened in the middle of a secret. */
function withoutCutOff(text: string, values: string[]): string {
  if (!text.includes('…')) return text
  const secrets = values
    .filter(({ length }) => length > MIN_CUT_LENGTH)
    .flatMap((value) => [value, SPELLINGS.json(value)])
  return text.replace(/(?<=^|…)[^…]+(?=…)/g, (kept) => {
    for (const secret of secrets) {
      const start = secret.slice(0, MIN_CUT_LENGTH)
      for (let at = kept.length - secret.length - 1; (at = kept.indexOf(start, at + 1)) >= 0;)
        if (secret.startsWith(kept.slice(at))) return kept.slice(0, at) + REDACTED
    }
    return kept
  })
}
