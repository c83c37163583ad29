import * as z from 'zod/mini'
import { NotRunError } from '../../src/core/errors.js'
import { IGNORED, MARKER } from '../../src/core/markers.js'
import type { Ignore } from '../../src/core/mask.js'
import { type Json, mapText, parseObject } from '../../src/core/plain.js'
import { describeValue, isThenable } from '../../src/core/text.js'
import { patternsSchema } from '../../src/runtime/option-schema.js'
import { hide, type RedactPatterns } from '../../src/secrets/hide.js'
import { isBlank, isEnvelope } from './blank.js'

export const MAX_REPORTED_LENGTH = 100_000

export const outputOptions = (): z.core.$ZodShape => ({ input: z.unknown(), ignore: patternsSchema() })

/** Refuses what is a slip in the test, not an output: a judge would find it "different", and `.not` would pass. */
export function checkOutput(value: unknown, what: string): void {
  if (value !== undefined && typeof value !== 'function' && typeof value !== 'symbol' && !isThenable(value)) return
  throw new TypeError(`The ${what} is ${describeValue(value)}. Pass the text or data to judge.`)
}

/** One text, or a list of them. */
export function textList(value: unknown, what: string): string[] {
  const list: unknown[] = Array.isArray(value) ? [...value] : [value]
  if (list.length === 0) throw new TypeError(`Got an empty list of ${what}s, so there is nothing to check.`)
  for (const item of list) {
    if (typeof item !== 'string' || !item.trim())
      throw new TypeError(`A ${what} must be text that is not empty, not ${describeValue(item)}.`)
  }
  return list as string[]
}

/** Throws `NotRunError` if `ignore` has masked all that these prepared values say, since any output would then hold. */
export function checkSomethingLeft(ignore: Ignore | undefined, ...prepared: Json[]): void {
  if (ignore === undefined || !JSON.stringify(prepared).includes(IGNORED)) return
  const isLeft = (json: Json): boolean =>
    hasUnmasked(json) && (isBlank(json) || !isBlank(mapText(json, (text) => text.replaceAll(IGNORED, ''))))
  if (prepared.some(isLeft)) return
  throw new NotRunError('`ignore` leaves nothing to check', 'Narrow `ignore` to the parts that vary.')
}

/** The same for a comparison and `redact`, since values that it hides whole would look like one rotated secret. */
export function checkSomethingShown(redact: RedactPatterns, given: Json, ...prepared: Json[]): void {
  if (redact.length === 0 || !JSON.stringify(prepared).includes('[redacted:')) return
  // A suspect keeps its hash, which is still compared.
  const mask = (text: string): string => text.replace(MARKER, (marker) => (marker.includes('#') ? marker : IGNORED))
  if (prepared.some((json) => hasUnmasked(mapText(json, mask)))) return
  if (JSON.stringify(hide(given, { redact, onlyKnown: true, mark: () => '' })) === JSON.stringify(given)) return
  throw new NotRunError('`redact` leaves nothing of the output to compare', 'Narrow `redact`, or compare with toBe().')
}

function hasUnmasked(json: Json): boolean {
  if (typeof json === 'string') {
    const held = parseObject(json)
    return held === undefined ? /[\p{L}\p{N}\p{S}]/u.test(json.replaceAll(IGNORED, '')) : hasUnmasked(held)
  }
  if (json === null || typeof json !== 'object') return true
  const children = Object.entries(json).filter((field) => field[0] !== '$type' && !isEnvelope(field))
  return children.length === 0 || children.some(([, child]) => hasUnmasked(child))
}
