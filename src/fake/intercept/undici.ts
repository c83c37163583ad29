import type { ParsedUrlQueryInput } from 'node:querystring'
import type { Readable } from 'node:stream'
import { builtin, mainGlobal } from '../../core/node.js'
import { currentScope } from '../../runtime/scope.js'
import { jsonRequest } from '../wire/request.js'
import { isForProvider, routeFor } from '../wire/router.js'
import { isModelRequest, mayCarryPrompt } from './addresses.js'
import type { Init, Installed } from './installed.js'
import { withRereadableHeaders } from './key-guard.js'
import { CLAIM_HINT } from '../strays.js'
import { endToEndHeaders, type Find, forEachChunk, fromNodeResponse, type HeaderFields, offer } from './transport.js'
import { type Handler, toListener } from './undici-handler.js'

interface Options {
  origin?: string | URL
  path: string
  method: string
  query?: ParsedUrlQueryInput
  headers?: object | null
  body?: RequestInit['body']
}

interface Dispatcher {
  dispatch(options: Options, handler: Handler): boolean
  request(options: object): Promise<{ statusCode: number; headers: HeaderFields; body: Readable }>
}

const GLOBAL_DISPATCHERS = ['undici.globalDispatcher.1', 'undici.globalDispatcher.2']

/**
 * Covers undici, and with it a client that took Node's `fetch` before it was wrapped. Returns the function that covers
 * a realm's global dispatchers, which an app can replace at any time.
 */
export function coverUndici(find: Find): (realm: object) => void {
  const covered = new WeakSet<Dispatcher>()
  let examined = false

  // Every copy of undici announces each request here, whatever its dispatcher. It is too late to answer, but not to stop it.
  builtin('node:diagnostics_channel').subscribe('undici:request:create', (message) => {
    const { request } = message as {
      request: Options & Pick<Handler, 'onError'> & { onResponseError?(error: Error): void; contentLength?: number }
    }
    const url = urlOf(request)
    const installed = !examined && find(url)
    if (!installed) return
    const [{ method, body }, headers, scope] = [request, headersOf(request), currentScope()]
    const check = (whole: unknown): Error | false =>
      isForModel(url, method, headers, whole) && installed.strays.add(refusal(method, url), undefined, scope)
    const error = check(body)
    if (error) (request.onError ?? request.onResponseError)!.call(request, error)
    // A stream of unknown length may wait for the response.
    else if (isStreamed(body) && request.contentLength && mayCarryPrompt(url, method, headers))
      request.body = builtin('node:stream').Readable.from(checked(body, check), { objectMode: false }) as never
  })

  const cover = (dispatcher: Dispatcher): void => {
    covered.add(dispatcher)
    const dispatch = dispatcher.dispatch.bind(dispatcher)
    const pass: Dispatcher['dispatch'] = (options, handler) => {
      examined = true
      try {
        return dispatch(options, handler)
      } finally {
        examined = false
      }
    }
    dispatcher.dispatch = (options, handler) => {
      const url = urlOf(options)
      const installed = !examined && find(url)
      if (!installed) return dispatch(options, handler)
      options = withRereadableHeaders(options)
      if (!mayCarryPrompt(url, options.method, headersOf(options))) return dispatch(options, handler)
      void answer(installed, options, handler, pass, transportOf(dispatcher, options))
      return true
    }
  }
  return (realm) => {
    // Node makes its dispatcher when it loads its `fetch` classes.
    Reflect.get(mainGlobal(), 'Headers')
    for (const name of GLOBAL_DISPATCHERS) {
      const dispatcher = Reflect.get(realm, Symbol.for(name)) as Dispatcher | undefined
      if (dispatcher && !covered.has(dispatcher)) cover(dispatcher)
    }
  }
}

/** By the rules for any other client, as far as the body can be read at once. */
function isForModel(url: string, method: string, headers: HeaderFields, body: unknown): boolean {
  const request = mayCarryPrompt(url, method, headers) && jsonRequest(url, { method, headers } as RequestInit, body)
  return request ? Boolean(routeFor(request)) || isForProvider(request) : isModelRequest(url, method, headers, body)
}

function isStreamed(body: unknown): body is AsyncIterable<Uint8Array> {
  return typeof body === 'object' && Symbol.asyncIterator in (body ?? {})
}

/** Undici's `fetch` streams every body, even a string. None of it goes out until all of it has passed the check. */
async function* checked(
  body: AsyncIterable<Uint8Array>,
  check: (whole: Buffer) => Error | false,
): AsyncGenerator<Buffer> {
  const whole = await builtin('node:stream/consumers').buffer(body)
  const error = check(whole)
  if (error) throw error
  yield whole
}

async function answer(
  installed: Installed,
  options: Options,
  handler: Handler,
  pass: Dispatcher['dispatch'],
  transport: Init['transport'],
): Promise<void> {
  const listener = toListener(handler)
  try {
    const streamed = isStreamed(options.body)
    const body = streamed ? await builtin('node:stream/consumers').buffer(options.body as never) : options.body
    const { signal } = listener
    const response = await offer(installed, urlOf(options), {
      method: options.method,
      headers: headersOf(options),
      body,
      signal,
      transport,
    })
    signal.throwIfAborted()
    if (!response) {
      return void pass(streamed ? { ...options, body: builtin('node:stream').Readable.from([body]) } : options, handler)
    }
    listener.start(response.status, endToEndHeaders(response.headers))
    await forEachChunk(response, listener.data)
    listener.end()
  } catch (error) {
    listener.fail(error as Error)
  }
}

/** A recording goes out through the client's own dispatcher, which holds its proxy and its certificates. */
function transportOf(dispatcher: Dispatcher, { origin, path, query, method }: Options): Init['transport'] {
  return async (_, { headers: given, body, signal } = {}) => {
    const headers = Object.fromEntries(new (mainGlobal().Headers)(given))
    const sent = await dispatcher.request({ origin, path, query, method, headers, body, signal })
    return fromNodeResponse(sent.statusCode, sent.headers, sent.body)
  }
}

function urlOf({ origin, path, query }: Options): string {
  const search = query && !path.includes('?') ? `?${builtin('node:querystring').stringify(query)}` : ''
  return /^https?:/.test(path) ? path : `${String(origin).replace(/\/$/, '')}${path}${search}`
}

/** Headers come as an object, as pairs, or as one flat list of names and values. */
function headersOf({ headers }: Options): HeaderFields {
  if (Array.isArray(headers) && !Array.isArray(headers[0])) {
    return endToEndHeaders(
      headers.flatMap((name, at) => (at % 2 ? [] : [[String(name), headers[at + 1]] as [string, unknown]])),
    )
  }
  return endToEndHeaders(
    headers && Symbol.iterator in headers ? (headers as Map<string, unknown>) : Object.entries(headers ?? {}),
  )
}

function refusal(method: string, url: string): Error {
  return new Error(
    `AiFake did not send ${method} ${url.split('?')[0]}, and cannot answer it: the client has an undici dispatcher of its own.\n` +
      'In tests, leave the dispatcher out, set it globally before the fake is made, or point the client at listen(). ' +
      `Under jest, load undici before the fake too. ${CLAIM_HINT}`,
  )
}
