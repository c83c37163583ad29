import type * as z from 'zod/mini'
import { validate } from './check.js'
import { parseJson } from './json.js'
import { once } from './once.js'
import { clip, describeValue, withoutUnicodeEscapes } from './text.js'

/** A judge's reply as a value, or why it is unusable. */
export type Parsed<T> = { value: T } | { fault: string }

const MAX_REPLY_LENGTH = 1024 * 1024

/**
 * Finds the one verdict in a judge's reply: the JSON object that has `field`. Prose, code fences and `<think>` blocks
 * may surround it. Anything that leaves the verdict in doubt is a fault. `gist` picks the parts on which repeated
 * verdicts must agree. An object that only repeats what stands in the `judged` data is a quotation, and no verdict.
 */
export function parseReply<T>(
  reply: unknown,
  field: string,
  schema: z.ZodMiniType<T>,
  gist: (verdict: T) => unknown,
  judged: unknown,
): Parsed<T> {
  if (typeof reply !== 'string') return { fault: `the reply is ${describeValue(reply)}, not text` }
  if (reply.length > MAX_REPLY_LENGTH) return { fault: 'the reply is longer than 1 MB' }
  if (!reply.trim()) return { fault: 'the reply is empty' }
  const objects = findObjects(withThinkTags(reply))
  if ('fault' in objects) return objects

  // Quoted or not: a verdict that is not valid JSON still casts doubt on one that is.
  const mention = new RegExp(`\\b${field}["']?\\s*:`)
  let verdict: { value: T } | undefined
  let missing = `the reply has no JSON object with "${field}"`
  for (const { text, repeatedKey } of objects.value) {
    if (!mention.test(text)) continue
    if (repeatedKey) return { fault: `the reply gives ${repeatedKey} twice` }
    const json = parseJson(text)
    if (json === undefined) return { fault: `the reply's JSON is malformed: ${clip(text, 120)}` }
    if (isQuotedFrom(judged, json as object, field)) {
      missing = 'the reply only quotes a verdict that stands in the judged text'
      continue
    }
    const parsed = validate(schema, json)
    if ('problem' in parsed) return { fault: `the reply has the wrong shape (${parsed.problem})` }
    if (verdict && JSON.stringify(gist(verdict.value)) !== JSON.stringify(gist(parsed.value))) {
      return { fault: 'the reply holds two verdicts that differ' }
    }
    verdict = parsed
  }
  return verdict ?? { fault: `${missing}: ${JSON.stringify(clip(reply, 120))}` }
}

/** A judge that quotes may drop fields, reorder them, tidy them and cut them short, so each is looked for by itself. */
function isQuotedFrom(judged: unknown, object: object, field: string): boolean {
  const text = JSON.stringify(judged) ?? ''
  if (!text.includes(field)) return false
  const source = bare(text)
  const sourceLetters = once(() => letters(source))
  return Object.entries(object).every(([key, value]) => {
    const quoted = bare(`${key}:${JSON.stringify(value)}`).replace(/[[(]?\.{3}.*|\.$/, '')
    if (typeof value === 'number') return new RegExp(`${RegExp.escape(quoted)}(?!\\d)`).test(source)
    return typeof value === 'string' ? sourceLetters().includes(letters(quoted)) : source.includes(quoted)
  })
}

const letters = (text: string): string => text.replace(/[^\p{L}\p{N}:]/gu, '')

/** Without the escapes, accents, quotes and emphasis that a prompt adds or a judge tidies. */
function bare(json: string): string {
  return withoutUnicodeEscapes(json)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/&(?:amp;)?(?:(?:quot|apos|lt|gt|#3[49]|#x2[27]);)?|\\+[nrt]?|[\s"'`*<>\p{Pi}\p{Pf}\p{Pd}\p{M}]/gu, '')
    .replace(/\b\d+\.\d+/g, (number) => String(Number(number)))
}

/** Mistral's models and gpt-oss start with their thinking too, but mark it in their own ways. */
function withThinkTags(reply: string): string {
  const own = /^\s*(?:\[THINK]|(?:<\|start\|>assistant)?<\|channel\|>analysis)/.test(reply)
  return own ? `<think>${reply.replace(/\[\/THINK]|<\|channel\|>final/, '</think>')}` : reply
}

/** A script's verdict as a reply. The extra field keeps a bare score from looking like a quotation. */
export function scriptedReply(verdict: object): string {
  return JSON.stringify({ ...verdict, givenByScript: true })
}

interface Found {
  text: string
  repeatedKey: string | undefined
}

function findObjects(reply: string): Parsed<Found[]> {
  const landmark = /<\/?think(?:ing)?>|\{(?=\s{0,200}(?:"|$|'?\w{1,30}'?\s?:))/gi
  let found: Found[] = []
  for (let match = landmark.exec(reply); match; match = landmark.exec(reply)) {
    if (match[0] === '{') {
      const object = readObject(reply, match.index)
      if (!object) return { fault: "the reply's JSON is cut short" }
      found.push(object)
      landmark.lastIndex = match.index + object.text.length
    } else if (match[0][1] === '/') {
      // Some chat templates open the block themselves, so all before this was thought.
      found = []
    } else {
      const close = /<\/think(?:ing)?>/gi
      close.lastIndex = match.index
      if (!close.test(reply)) return { fault: 'the reply has an unclosed <think> block' }
      landmark.lastIndex = close.lastIndex
    }
  }
  return { value: found }
}

/** Reads to the brace that closes the one at `start`. `JSON.parse` would keep the last of a repeated key in silence. */
function readObject(text: string, start: number): Found | undefined {
  const keys: Set<string>[] = []
  let repeatedKey: string | undefined
  let lastString = ''
  for (let at = start; at < text.length; at++) {
    const char = text[at]
    if (char === '"') {
      const from = at
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++
      lastString = text.slice(from, at + 1)
    } else if (char === ':') {
      if (keys.at(-1)!.has(lastString)) repeatedKey ??= lastString
      keys.at(-1)!.add(lastString)
    } else if (char === '{') {
      keys.push(new Set())
    } else if (char === '}') {
      keys.pop()
      if (keys.length === 0) return { text: text.slice(start, at + 1), repeatedKey }
    }
  }
  return undefined
}
