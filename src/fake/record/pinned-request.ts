import { NotRunError } from '../../core/errors.js'
import { sha256 } from '../../core/hash.js'
import { IGNORED, isSure, MARKER, SECRET, secretMarker, secretNumbers } from '../../core/markers.js'
import { type Ignore, maskPaths, splitIgnore } from '../../core/mask.js'
import { once } from '../../core/once.js'
import { type Json, mapChildren, toPlain } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'
import { escaped, hide, isEncodedBytes, type RedactPatterns } from '../../secrets/hide.js'
import { namedMarker } from '../../secrets/holders.js'
import { type Known, unnumbered, variablesIn } from '../../secrets/judged.js'
import { CREDENTIAL_NAME } from '../../secrets/names.js'
import { sureSecrets } from '../../secrets/redact.js'
import type { Secrecy } from '../../secrets/rules.js'
import type { Variable } from '../../secrets/variables.js'
import type { WireRequest } from '../wire/request.js'
import { CONVERSATION, inCallOrder } from './tool-order.js'

/** What identifies a request. It is part of the stored format: a change here orphans committed recordings. */
export type PinnedRequest = { endpoint: string; request: Json }

/** Something that was taken out of a request, and its marker. In the pin, each value that is `SECRET` has a number. */
export interface Taken {
  value: Json
  marker: string
}

export interface MaskedRequest {
  pinned: PinnedRequest
  /** What was taken out as surely a secret. */
  secrets: string[]
  /** What was taken out, by its place: the path of a text, and the number of the marker in it. */
  places(): Map<string, Taken>
}

/** Call ids are optional for Gemini and Ollama, and clients make up a random one where the model gave none. */
const MADE_UP_IDS = {
  gemini: ['contents.*.parts.*.functionCall.id', 'contents.*.parts.*.functionResponse.id'],
  ollama: ['messages.*.tool_calls.*.id', 'messages.*.tool_call_id'],
}

/** While a request is masked, and in a pinned answer, a marker has a number that leads to its value. */
export const NUMBERED = /\[(redacted|ignored):(\d+)]/g

/** The fields of a request that hold what the model is asked. The others are settings. */
export const ASKING = [...CONVERSATION, 'system', 'instructions', 'systemInstruction', 'query']

const MEDIA_TYPE = /^(?:mime|media)_?type$/i

const MAX_BYTES = 128 * 1024 * 1024

/** The AI SDK's gateway, Azure, SageMaker and Bedrock take these in place of a field: who is asked, and how. */
const CHOOSING_HEADER =
  /^(?:ai-(?:language-)?model-(?:id|streaming)|azureml-model-deployment|x-ms-model-mesh-model-name|x-amzn-sagemaker-(?:target-(?:model|variant)|inference-component)|x-amzn-bedrock-guardrail\w+)$/

/** Leaves out the host and the base path, which differ between a laptop and CI. The few headers that count join the query. */
export function endpointOf({ method, url }: WireRequest, headers: Iterable<[string, string]>): string {
  const path = url.pathname.replace(/^.*(?=\/(?:models|deployments)\/)|^.*\/v\d\w*(?=\/)/, '')
  const query = [...url.searchParams, ...[...headers].filter(([name]) => CHOOSING_HEADER.test(name))]
    .filter(([name]) => !CREDENTIAL_NAME.test(name))
    .map((pair) => pair.join('='))
    .sort()
  return `${method} ${path}${query.length > 0 ? '?' : ''}${query.join('&')}`
}

export function plainRequest(request: WireRequest): PinnedRequest {
  const { body, raw, headers } = request
  return { endpoint: endpointOf(request, headers()), request: digestBytes(toPlain(raw ?? body, 'request', MAX_BYTES)) }
}

const digest = (json: Json): string => `[sha256 ${sha256(JSON.stringify(json)).slice(0, 32)}]`

/** Files and images count by their hash, which keeps them out of the pin. */
function digestBytes(json: Json): Json {
  const isBytes = typeof json === 'string' ? isEncodedBytes(json) : (json as { $type?: Json } | null)?.$type === 'bytes'
  return isBytes ? digest(json) : mapChildren(json, digestBytes)
}

/** A short file counts as its base64, which `ignore` may match. It is not shown, since no secret would be found in it. */
export function withoutShortFiles(json: Json): Json {
  return mapChildren(json, (child, field) => {
    if (typeof child !== 'string') return withoutShortFiles(child)
    const isBytes = field === 'bytes' || (field === 'data' && Object.keys(json!).some((key) => MEDIA_TYPE.test(key)))
    return (isBytes ? /^[A-Za-z\d+/]{16,}=*$/ : /^data:[\w/.+-]+;base64,[A-Za-z\d+/]+=*$/).test(child)
      ? digest(child)
      : child
  })
}

/** The credentials in a request's headers and URL. */
export function sentCredentials({ headers, url }: WireRequest): string[] {
  return [...headers(), ...url.searchParams]
    .filter(([name]) => CREDENTIAL_NAME.test(name))
    .map(([, value]) => value.replace(/^(?:Bearer|Basic) /i, ''))
}

/** The rules that format 1 had too. */
export function ignoreRules({ request }: PinnedRequest, ignore: Ignore | undefined): (string | RegExp)[] {
  return [ignore ?? [], isRecord(request) && 'contents' in request ? MADE_UP_IDS.gemini : []].flat()
}

/** Takes out what is ignored or secret. The `earlier` secrets of its conversation keep their numbers, after a `^`. */
export function maskRequest(
  plain: PinnedRequest,
  ignore: Ignore | undefined,
  redact: RedactPatterns,
  known: Known[],
  variables?: () => Variable[],
  earlier: Json[] = [],
): MaskedRequest {
  const ollamaIds = plain.endpoint.endsWith('/api/chat') ? MADE_UP_IDS.ollama : []
  // The AI SDK tells its gateway its own version.
  const version = plain.endpoint.includes('model-id=') ? ['headers.user-agent'] : []
  const { paths, patterns } = splitIgnore([...ignoreRules(plain, ignore), ...ollamaIds, ...version])
  const taken: Taken[] = []
  const standIns = new Map<string, string>()
  const take = (value: Json, marker: string): string =>
    standIns.getOrInsertComputed(
      JSON.stringify([value, marker]),
      () => `[${marker === IGNORED ? 'ignored' : 'redacted'}:${taken.push({ value, marker }) - 1}]`,
    )
  const named = (secret: string): string => namedMarker(secret, variables?.() ?? []) ?? SECRET
  if (splitIgnore(ignore).paths.length > 0)
    known = [...sureSecrets(plain).map((secret): Known => [secret, named(secret)]), ...known]
  const markers = new Map<Json, string>(known)
  // A secret variable stays one where `ignore` matches its value, since its dummy may not match.
  const markIgnored = (value: Json): string => take(value, markers.get(value) ?? IGNORED)
  const { endpoint, request } = escaped(plain) as PinnedRequest
  const numbered = hide(
    { endpoint, request: maskPaths(inCallOrder(request), paths, (value) => take(value, IGNORED)) },
    {
      redact,
      ignore: patterns,
      markIgnored,
      known: new Map(known.map(([value, marker]) => [value, take(value, marker)])),
      mark: (value, secrecy) =>
        take(value, secrecy === 'secret' ? named(value) : unnumbered(value, secrecy, redact, variables)),
    },
  )
  if (taken.length === 0) return { pinned: numbered as PinnedRequest, secrets: [], places: () => new Map() }

  const numberOf = secretNumbers()
  const text = JSON.stringify(numbered).replace(NUMBERED, (_, __, at: string) => {
    const { value, marker } = taken[Number(at)]!
    if (isSure(marker) && earlier.includes(value)) return secretMarker(`^${earlier.indexOf(value) + 1}`)
    return marker === SECRET ? numberOf(value as string) : marker
  })
  const pinned = JSON.parse(text) as PinnedRequest
  if (ignore !== undefined && saysSomething(request) && !saysSomething(pinned.request)) {
    throw new NotRunError(
      `\`ignore\` leaves nothing of what this ${pinned.endpoint} asks, so any request would replay its answer.`,
      'Narrow it to the parts that change between runs.',
    )
  }
  const secrets = taken.flatMap(({ value, marker }) => (isSure(marker) ? (value as string) : []))
  return { pinned, secrets, places: once(() => withSecretsInside(placesIn(numbered, taken), redact, variables)) }
}

function placesIn(numbered: Json, taken: Taken[]): Map<string, Taken> {
  const places = new Map<string, Taken>()
  const visit = (json: Json, path: string): Json => {
    if (typeof json !== 'string')
      return mapChildren(json, (child, key) => {
        visit(key, `${path}${key}/key `)
        return visit(child, `${path}${key}/`)
      })
    if (!json.includes('[')) return json
    const counts: Record<string, number> = { redacted: 0, ignored: 0 }
    for (const [, kind, at] of json.matchAll(NUMBERED))
      places.set(`${path}${kind} ${++counts[kind!]!}`.replace(NUMBERED, '*'), taken[Number(at)]!)
    return json
  }
  visit(numbered, '')
  return places
}

/** An answer may repeat a secret on its own that stood in something ignored, so each gets a place too. */
function withSecretsInside(
  places: Map<string, Taken>,
  redact: RedactPatterns,
  variables?: () => Variable[],
): Map<string, Taken> {
  const secrets = once(() => variables?.().filter(({ secret }) => secret) ?? [])
  for (const [place, { value, marker }] of [...places].filter(([, taken]) => taken.marker === IGNORED)) {
    for (const { name, value: secret } of variablesIn(value, secrets()))
      places.set(`${place}/$${name}`, { value: secret, marker: SECRET })
    const found = new Map<string, Secrecy>()
    hide(value, { redact, mark: (secret, secrecy) => void found.set(secret, secrecy) })
    for (const [at, [secret, secrecy]] of [...found].entries())
      places.set(`${place}/#${at}`, { value: secret, marker: secrecy === 'secret' ? SECRET : marker })
  }
  return places
}

/** Whether any word is left of what the model is asked, as opposed to who is asked and how. */
function saysSomething(request: Json): boolean {
  const hasWord = (json: Json): boolean => {
    if (typeof json === 'string') return /[\p{L}\p{N}]/u.test(json.replace(MARKER, ''))
    if (json === null || typeof json !== 'object') return true
    return Object.entries(json).some(([key, child]) => !['role', 'type', 'metadata'].includes(key) && hasWord(child))
  }
  const asked = isRecord(request) ? Object.entries(request).filter(([key]) => ASKING.includes(key)) : []
  return hasWord(asked.length > 0 ? asked.map(([, value]) => value as Json) : request)
}
