import { parseJson } from '../../core/json.js'
import { mainGlobal } from '../../core/node.js'
import { once } from '../../core/once.js'
import { isRecord } from '../../core/text.js'
import { isProviderHost, SDK_AGENT } from '../intercept/addresses.js'
import { headersOf, urlOf } from '../intercept/key-guard.js'
import type { ObservedCall } from '../observer.js'

/** An HTTP request, read whole, from `fetch` or from the loopback server. */
export interface WireRequest {
  method: string
  url: URL
  /** The path with no slash at its end, which servers accept too. */
  path: string
  /** Whether it came to `listen()`, where every request is for the fake. */
  served?: boolean
  /** Read on demand: few routes need them. */
  headers: () => Headers
  /** The fields of a JSON or form body; files are `Upload`s. */
  body: Record<string, unknown>
  /** A body that is neither. */
  raw?: Buffer
  signal: AbortSignal | undefined
  /** Set inside `captureRun`. */
  observed?: ObservedCall
}

export interface Upload {
  filename: string
  content: Buffer
}

export function agentOf({ headers }: WireRequest): string {
  return headers().get('user-agent') ?? ''
}

/** For paths that many services have: whether the host or the client shows that a provider is meant. */
export function isProviderMeant(request: WireRequest): boolean {
  return request.served || isProviderHost(request.url.href) || SDK_AGENT.test(agentOf(request))
}

/** Mistral's protocol is nearly OpenAI's, and its SDK refuses what differs. */
export function isForMistral(request: WireRequest): boolean {
  return /mistral/i.test(`${request.url.hostname} ${agentOf(request)}`)
}

/** For a request that must be known at once. Nothing unless its body is JSON. */
export function jsonRequest(url: string, init: RequestInit, body: unknown): WireRequest | undefined {
  const content = Buffer.isBuffer(body) && readJson(body.toString())
  return content ? { ...headOf(url, init), ...content } : undefined
}

function headOf(input: string | URL | Request, init: RequestInit | undefined): Omit<WireRequest, keyof Content> {
  const url = new (mainGlobal().URL)(urlOf(input))
  const original = input as Partial<Request>
  return {
    method: (init?.method ?? original.method ?? 'GET').toUpperCase(),
    url,
    path: url.pathname.replace(/(?<!\/)\/+$/, ''),
    headers: once(() => headersOf(input, init)),
    signal: init?.signal ?? original.signal,
  }
}

/** Reads a request without using it up: `init` is what to send on, since a streamed body can be read only once. */
export async function readRequest(
  input: string | URL | Request,
  init: RequestInit | undefined,
): Promise<{ request: WireRequest; init: RequestInit | undefined }> {
  const { Response } = mainGlobal()
  const original = isRecord(input) && 'clone' in input ? (input as Request) : undefined
  const head = headOf(input, init)
  let body = init?.body ?? (original?.body ? await original.clone().arrayBuffer() : '')
  if (typeof body === 'object' && Symbol.asyncIterator in body) {
    body = await new Response(body).arrayBuffer()
    init = { ...init, body }
  }
  const content = typeof body === 'string' ? fromText(body) : await readBody(body, head.headers())
  return { request: { ...head, ...content }, init }
}

type Content = Pick<WireRequest, 'body' | 'raw'>

function fromText(text: string): Content {
  return readJson(text) ?? { body: {}, raw: text ? Buffer.from(text) : undefined }
}

async function readBody(body: NonNullable<RequestInit['body']> & object, headers: Headers): Promise<Content> {
  const { Response } = mainGlobal()
  if ('getAll' in body) return readForm(body)
  const raw = Buffer.isBuffer(body) ? body : Buffer.from(await new Response(body).arrayBuffer())
  if (!headers.get('content-type')?.startsWith('multipart/form-data')) {
    return readJson(raw.toString()) ?? { body: {}, raw }
  }
  return new Response(raw, { headers }).formData().then(readForm, () => ({ body: {}, raw }))
}

function readJson(text: string): Content | undefined {
  const body = parseJson(text.replace(/^\uFEFF/, ''))
  return isRecord(body) ? { body } : undefined
}

async function readForm(form: FormData | URLSearchParams): Promise<Content> {
  const fields = new Map<string, unknown[]>()
  for (const [name, value] of form) {
    const values = fields.getOrInsert(name, [])
    if (typeof value === 'string') values.push(value)
    else values.push({ filename: value.name, content: Buffer.from(await value.arrayBuffer()) } satisfies Upload)
  }
  return { body: Object.fromEntries(Array.from(fields, ([name, all]) => [name, all.length > 1 ? all : all[0]])) }
}
