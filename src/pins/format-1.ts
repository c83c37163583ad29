// The migration from format 1. Its keys were made from what the first release hid, so this file repeats those rules,
// frozen. Nothing here decides what is sent or stored: it only finds old pins and script hashes.
import { everywhere, type Ignore, segments } from '../core/mask.js'
import { type Json, mapChildren, parseObject } from '../core/plain.js'
import { isRecord } from '../core/text.js'
import { isEncodedBytes, type RedactPatterns } from '../secrets/hide.js'
import type { Preparer } from '../secrets/judged.js'
import { isEveryday } from '../secrets/ordinary.js'
import { CREDENTIAL_NAME, valueTest } from '../secrets/names.js'
import { credentialVariables, type Variable } from '../secrets/variables.js'
import { withoutNumbers } from '../secrets/words.js'
import type { Pin } from './format.js'

type Mark = (secret: string) => string
type Test = (value: string) => boolean
type Asked<Q> = { inFormat1?(preparer: Preparer, withoutVariables: (json: Json) => Json): Q }

/** A question as format 1 knew it, with and without its variables. Nothing if it hid a value that now shows. */
export function earlierContents<Q extends Json>({ inFormat1 }: Asked<Q>, now: Json): Q[] {
  const hidden = new Set<string>()
  const withoutVariables = variableRemover(true)
  const preparer: Preparer = (ignore, redact) => {
    const seen = new Map<string, string>()
    const mark = marking(hidden, (secret) => {
      if (!seen.has(secret)) seen.set(secret, seen.size === 0 ? '[redacted]' : `[redacted ${seen.size + 1}]`)
      return seen.get(secret)!
    })
    return (json) => {
      const [before, after] = [JSON.stringify(json), JSON.stringify(mask(redacted(json, redact, plain), ignore))]
      const patterned = [...redact, ...[ignore ?? []].flat().filter((rule) => typeof rule !== 'string')].length > 0
      const isSplit = patterned && variables().some(([value]) => count(before, value) !== count(after, value))
      return mask(redacted(isSplit ? withoutVariables(json) : json, redact, mark), ignore)
    }
  }
  const content = inFormat1?.(preparer, withoutVariables)
  return content !== undefined && isStillHidden(hidden, content, now) ? [content, withoutVariables(content) as Q] : []
}

/** The same for a request. `sent` are the credentials in its headers and URL. */
export function earlierRequests(
  { endpoint, request }: { endpoint: string; request: Json },
  { ignore, redact, sent }: { ignore: (string | RegExp)[]; redact: RedactPatterns; sent: string[] },
  now: Json,
): Json[] {
  const hidden = new Set<string>()
  const mark = marking(hidden, plain)
  const scrub = (json: Json, field = ''): Json => {
    if (typeof json !== 'string') return mapChildren(json, /headers$/i.test(field) ? scrubHeader : scrub)
    if (isEncodedBytes(json)) return json
    const inner = parseObject(json)
    const clean = inner && JSON.stringify(scrub(inner))
    const text = clean && clean !== JSON.stringify(inner) ? clean : json
    return Object.values(redacted({ [field]: text }, redact, mark) as Record<string, Json>)[0]!
  }
  const scrubHeader = (json: Json, name: string): Json =>
    typeof json === 'string' && /(?:^|[-_])(?:key|token|secret|auth)$/i.test(name) ? mark(json) : scrub(json, name)
  const patterns = ignore.filter((rule) => typeof rule !== 'string')
  const own = { endpoint: scrub(mask(endpoint, patterns)), request: scrub(mask(request, ignore)) }
  const secrets = sent.filter((value) => value.length >= 8)
  const alias = rewrite(variableRemover(false)(own), (text) =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text),
  )
  return isStillHidden(hidden, own, now) ? [own, alias].map(withoutCredentialFields) : []
}

/** False for a pin that was made while the value of a variable such as `SORT_KEY` was hidden. */
export function stillHolds({ alias }: Pin, present: Variable[]): boolean {
  const wasHidden = new Set(variables().map(([, name]) => name))
  return !alias || !present.some((variable) => wasHidden.has(variable.name) && isOrdinary(variable))
}

function isOrdinary({ name, value, secret }: Variable): boolean {
  return !secret && isEveryday(withoutNumbers(value)) && valueTest(name)?.('dummy') === undefined
}

function isStillHidden(hidden: Set<string>, old: Json, now: Json): boolean {
  const [before, after] = [JSON.stringify(old), JSON.stringify(now)]
  // A machine without the secret has it empty or undefined.
  return [...hidden]
    .filter((value) => !/^(?:Bearer )?(?:undefined|\[ignored])?$/.test(value))
    .map((value) => JSON.stringify(value).slice(1, -1))
    .every((value) => count(after.replace(/\[redacted:[^\]]*]/g, ''), value) <= count(before, value))
}

const count = (text: string, part: string): number => text.split(part).length - 1
const isMarker = (text: string): boolean => /^\[redacted(?: \w+)?]$/.test(text)
const plain: Mark = (secret) => (isMarker(secret) ? secret : '[redacted]')
const marking =
  (hidden: Set<string>, mark: Mark): Mark =>
  (secret) =>
    isMarker(secret) ? secret : (hidden.add(secret), mark(secret))

const SENTENCE = /^\p{Lu}\p{Ll}*(?: [\p{L}\d',]+)+[.!]?$/u
const FIELDS: [name: RegExp, fits: Test][] = [
  [
    /(?:(?:api|access|secret|private)[-_]?key|(?:access|refresh|auth|authorization|api|session|bearer)[-_]?token|^id[-_]?token|(?:client|api|app|webhook)[-_]?secret)$/i,
    () => true,
  ],
  [
    /^(?:(?:db|database|admin|user|root|smtp|new|old|current)[-_]?)?(?:password|passwd|passphrase)$|^\w+_password$/i,
    (value) => !SENTENCE.test(value),
  ],
  [
    /^(?:(?:proxy|x)-)?authorization$/i,
    (value) => /^(?:bearer|basic|token|digest|api-?key) |^\S*[\d=-]\S*$/i.test(value.slice(0, 500)),
  ],
  [/^(?:set-)?cookie$/i, (value) => value.includes('=')],
  [/^(?:token|secret|credentials?)$/i, (value) => /^\S{8,}$/.test(value) && !/^[a-z]{8,10}$/i.test(value)],
]
const KNOWN_KEY =
  /\b(?:sk-(?=[\w-]{0,200}?[A-Za-z\d]{16})[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|AKIA[\dA-Z]{16}|AIza[\w-]{35}|xox[abprs]-[\w-]{20,}|Bearer (?=[\w.~+/-]{0,80}\d)[\w.~+/-]{20,}=*)/g
const FIELD_IN_TEXT = /("([\w-]{1,60})"\s{0,9}:\s{0,9}")((?:[^"\\\n]|\\.){1,8192})(?=")/g
const URL_PASSWORD = /(:\/\/[^\s:/?#@"]{0,256}:)([^\s/?#@"]{0,256})(?=@)/g
const URL_PARAMETER = /([?&]([\w-]{1,64})=)([^\s&#"'<>\\)]*)/g

const testOf = (field: string): Test | undefined => FIELDS.find(([name]) => name.test(field))?.[1]

function redacted(json: Json, patterns: RedactPatterns, mark: Mark): Json {
  const inText = (text: string): string => {
    text = text.replace(FIELD_IN_TEXT, (all, start: string, name: string, value: string) =>
      testOf(name)?.(value) ? start + mark(value) : all,
    )
    if (text.includes('://')) {
      text = text
        .replace(URL_PASSWORD, (_, start: string, password: string) => start + mark(password))
        .replace(URL_PARAMETER, (all, start: string, name: string, value: string) =>
          testOf(name)?.(value || 'undefined') ? start + mark(value) : all,
        )
    }
    return [KNOWN_KEY, ...patterns].reduce<string>((rest, pattern) => replaceMatches(rest, pattern, mark), text)
  }
  return rewrite(json, inText, mark)
}

function rewrite(json: Json, change: (text: string) => string, mark?: Mark, test?: Test): Json {
  if (json === null || typeof json === 'boolean' || json === '') return json
  if (typeof json !== 'object')
    return test?.(String(json)) ? mark!(String(json)) : typeof json === 'string' ? change(json) : json
  if (Array.isArray(json)) {
    const [name] = json
    const named = json.length === 2 && typeof name === 'string' && name.length < 60 && !test && mark && testOf(name)
    return json.map((item, at) => rewrite(item, change, mark, named && at === 1 ? named : test))
  }
  return Object.fromEntries(
    Object.entries(json).map(([key, child], at) => [
      change(key) === key ? key : `${change(key)} ${at}`,
      rewrite(child, change, mark, mark && testOf(key)),
    ]),
  )
}

function variables(): [value: string, name: string][] {
  return credentialVariables()
    .filter(({ name, value }) => /_(?:KEY|TOKEN|SECRET)$/i.test(name) && value.length >= 8)
    .flatMap(({ name, value }) =>
      Array.from(
        new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)]),
        (spelling): [string, string] => [spelling, name],
      ),
    )
    .sort(([a], [b]) => b.length - a.length)
}

function variableRemover(named: boolean): (json: Json) => Json {
  const all = variables()
  return (json) =>
    rewrite(json, (text) =>
      all.reduce((rest, [value, name]) => rest.replaceAll(value, named ? `[redacted ${name}]` : '[redacted]'), text),
    )
}

function withoutCredentialFields(json: Json): Json {
  const copy = mapChildren(json, withoutCredentialFields)
  if (!isRecord(copy)) return copy
  const isKept = ([name, value]: [string, Json]): boolean =>
    !(typeof value === 'string' && (value === '' || isMarker(value)) && CREDENTIAL_NAME.test(name))
  return Object.fromEntries(Object.entries(copy as Record<string, Json>).filter(isKept))
}

function mask(root: Json, ignore: Ignore | undefined): Json {
  const byPath = (json: Json, [head, ...rest]: string[]): Json =>
    head === undefined
      ? '[ignored]'
      : mapChildren(json, (child, key) => (key !== '$type' && [key, '*'].includes(head) ? byPath(child, rest) : child))
  const byText = (json: Json, pattern: RegExp): Json =>
    typeof json === 'string'
      ? replaceMatches(json, pattern, () => '[ignored]')
      : mapChildren(json, (child, key) => (key === '$type' ? child : byText(child, pattern)))
  return [ignore ?? []]
    .flat()
    .reduce<Json>((json, rule) => (typeof rule === 'string' ? byPath(json, segments(rule)) : byText(json, rule)), root)
}

function replaceMatches(text: string, pattern: string | RegExp, mark: Mark): string {
  return text.replaceAll(typeof pattern === 'string' ? pattern : everywhere(pattern), (match) => match && mark(match))
}
