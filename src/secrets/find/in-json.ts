// JSON in a text is also read as the data that it is, so that no layout or escape hides what the data would give away.
import { parseJson } from '../../core/json.js'
import { type Json, mapChildren } from '../../core/plain.js'
import { type Place, placesIn, secretsAt } from './in-data.js'
import type { Found } from '../rules.js'
import { occurrences } from '../spans.js'
import { isDistinct } from '../words.js'

const MAX_DEPTH = 100
/** Each is looked for in the whole text. */
const MAX_VALUES = 100

/** `known` is what the rules for text have found. */
export function findInJson(text: string, known: Found[]): Found[] {
  const [seen, found] = [new Set(known.map(({ value }) => value)), [] as Found[]]
  const most = seen.size + MAX_VALUES
  const visit = (json: Json, place: Place, depth: number): Json => {
    if (depth > MAX_DEPTH || json === null) return json
    if (typeof json === 'object') {
      const placeOf = placesIn(json, place)
      return mapChildren(json, (child, key) => visit(child, placeOf(key), depth + 1))
    }
    if (typeof json !== 'string') return json
    for (const { value, secrecy } of secretsAt(json, place))
      if (isDistinct(value) && seen.size < most && !seen.has(value) && seen.add(value))
        for (const [start, end] of occurrences(text, value)) found.push({ start, end, value, secrecy })
    return visit(jsonIn(json), { field: '' }, depth + 1)
  }
  visit(text, { field: '' }, 0)
  return found
}

/** From the first bracket that opens JSON to the last bracket, so a remark or a code fence may stand around it. */
function jsonIn(text: string): Json {
  const start = text.search(/\{\s*"|\[\s*["{[]/)
  if (start < 0) return null
  return (parseJson(text.slice(start, text.lastIndexOf(text[start] === '{' ? '}' : ']') + 1)) ?? null) as Json
}
