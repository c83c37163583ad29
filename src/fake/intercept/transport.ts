import type { IncomingHttpHeaders } from 'node:http'
import type { Readable } from 'node:stream'
import { builtin, mainGlobal, nextTurn } from '../../core/node.js'
import { isSurelyForModel } from './addresses.js'
import type { Installed, Init } from './installed.js'

/** The fake or recording that should see a request which is being made to this address. */
export type Find = (url: string) => Installed | undefined

export type HeaderFields = Record<string, string>

/** These describe one connection's bytes, and would be wrong on the next. */
const PER_CONNECTION = /^(?::.*|host|connection|keep-alive|expect|content-length|(?:accept|transfer)-encoding)$/

/** Shows a request to a fake or recording. Resolves to nothing when it is not for a model. */
export async function offer(
  { respond }: Installed,
  url: string,
  init: Init & { headers: HeaderFields },
): Promise<Response | undefined> {
  const { origin, 'access-control-request-headers': asked = '' } = init.headers
  const isPreflight = init.method === 'OPTIONS' && origin && isSurelyForModel(url, init.method)
  if (isPreflight) init.onTaken?.()
  const response = isPreflight
    ? new (mainGlobal().Response)('', { headers: { 'access-control-allow-headers': asked } })
    : ((await respond(async () => undefined as never, url, init)) as Response | undefined)
  if (!origin || !response) return response
  // jsdom's `XMLHttpRequest`, which axios uses there, reads only a response that allows its origin.
  const allowed = { 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' }
  const headers = { ...Object.fromEntries(response.headers), ...allowed }
  return new (mainGlobal().Response)(response.body, { status: response.status, headers })
}

export function endToEndHeaders(headers: Iterable<[string, unknown]>): HeaderFields {
  const kept: HeaderFields = {}
  for (const [name, value] of headers) {
    if (value != null && !PER_CONNECTION.test(name.toLowerCase()))
      kept[name.toLowerCase()] = [value as string | string[]].flat().join(', ')
  }
  return kept
}

export function fromNodeResponse(status: number, headers: IncomingHttpHeaders, body: Readable): Response {
  const content = [204, 205, 304].includes(status) ? null : builtin('node:stream').Readable.toWeb(body)
  return new (mainGlobal().Response)(content as ReadableStream | null, {
    status,
    headers: endToEndHeaders(Object.entries(headers)),
  })
}

/** Hands on each chunk in a turn of its own, so that the client has read it before a break that follows. */
export async function forEachChunk({ body }: Response, write: (chunk: Buffer) => void): Promise<void> {
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    write(Buffer.from(chunk))
    await nextTurn()
  }
}
