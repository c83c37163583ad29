import type * as Http2 from 'node:http2'
import { builtin, mainGlobal } from '../../core/node.js'
import { isProviderHost, isProviderJob, mayBePromptPath, mayCarryPrompt } from './addresses.js'
import type { Installed } from './installed.js'
import { endToEndHeaders, type Find, forEachChunk, fromNodeResponse, offer } from './transport.js'

type Session = Http2.ClientHttp2Session
type Open = (headers: Http2.OutgoingHttpHeaders) => Http2.ClientHttp2Stream

/** Covers the AWS SDK's Bedrock client, and any other client of `node:http2`. */
export function coverHttp2(find: Find): void {
  const http2 = builtin('node:http2')
  const { connect } = http2
  const inMemory = (
    serve?: (incoming: Http2.Http2ServerRequest, outgoing: Http2.Http2ServerResponse) => void,
  ): Session => {
    const [near, far] = builtin('node:stream').duplexPair()
    http2.createServer(serve).emit('connection', far)
    near.on('close', () => far.destroy())
    return connect('http://localhost', { createConnection: () => near }).on('error', () => {})
  }
  // The class of sessions is not exported.
  const sample = inMemory()
  const sessions = Object.getPrototypeOf(sample) as Session
  const { request } = sessions
  sample.destroy()

  const origins = new WeakMap<Session, string>()
  /** For a session with a provider, which connects only when something has to be sent. */
  const connectors = new WeakMap<Session, () => Session>()
  http2.connect = new Proxy(connect, {
    apply(_, self, args: [string | URL, Http2.ClientSessionOptions?]) {
      const [authority, options] = args
      const origin = /^https?:\/\/[^/]+/.exec(String(authority))?.[0] ?? ''
      const delayed = isProviderHost(origin) && !options?.createConnection && find(origin)
      const session = delayed ? inMemory() : connect.apply(self, args)
      if (delayed) connectors.set(session, () => connect(authority, typeof options === 'object' ? options : {}))
      if (delayed && typeof args.at(-1) === 'function') session.once('connect', args.at(-1) as () => void)
      if (origin) origins.set(session, origin)
      return session
    },
  })

  sessions.request = function (this: Session, given, options) {
    const headers = (given ?? {}) as Http2.OutgoingHttpHeaders
    const openAlone = (session: Session, sent: typeof headers): Http2.ClientHttp2Stream => {
      const stream = request.call(session, sent, options).on('close', () => session.destroy())
      session.on('error', (error: Error) => stream.destroy(error))
      return stream
    }
    const connector = connectors.get(this)
    const open: Open = (sent) => (connector ? openAlone(connector(), sent) : request.call(this, sent, options))
    const url = `${origins.get(this) ?? originOf(this, headers)}${String(headers[':path'] ?? '/')}`
    const method = String(headers[':method'] ?? 'GET')
    const suspect =
      (isProviderHost(url) || mayBePromptPath(url) || isProviderJob(method, url, String(headers['user-agent']))) &&
      !isUndicis(this)
    const installed = suspect && mayCarryPrompt(url, method, headers) && find(url)
    if (!installed) return open(headers)
    const serving = inMemory((incoming, outgoing) => {
      answer(installed, url, open, incoming, outgoing).catch(() =>
        outgoing.stream.close(http2.constants.NGHTTP2_INTERNAL_ERROR),
      )
    })
    return openAlone(serving, { ':authority': new URL(url).host, ':scheme': url.split(':')[0], ...headers })
  }
}

/** Undici's requests were seen when they were dispatched. By now they may be in another request's async context. */
function isUndicis(session: Session): boolean {
  return Object.getOwnPropertySymbols(session).some(({ description }) => description === 'open streams')
}

/** For a session that was opened before the first fake. */
function originOf({ originSet, socket }: Session, headers: Http2.OutgoingHttpHeaders): string {
  const host = String(headers[':authority'] ?? headers.host ?? `localhost:${socket?.remotePort ?? 80}`)
  return originSet?.[0] ?? `http://${host}`
}

async function answer(
  installed: Installed,
  url: string,
  open: Open,
  incoming: Http2.Http2ServerRequest,
  outgoing: Http2.Http2ServerResponse,
): Promise<void> {
  const closed = new (mainGlobal().AbortController)()
  outgoing.on('close', () => closed.abort())
  const body = await builtin('node:stream/consumers').buffer(incoming)
  const own = Object.entries(incoming.headers)
  const transport: typeof fetch = (_, init) =>
    new Promise((resolve, reject) => {
      const sent = [
        ...own.filter(([name]) => /^(?::|host$|content-length$)/.test(name)),
        ...new (mainGlobal().Headers)(init?.headers),
      ]
      const stream = open(Object.fromEntries(sent))
      closed.signal.addEventListener('abort', () => stream.close())
      stream.on('response', (headers) => resolve(fromNodeResponse(headers[':status']!, headers, stream)))
      stream.on('error', reject).on('close', () => reject(new Error('The HTTP/2 stream closed with no response.')))
      stream.end(body)
    })
  const init = { method: incoming.method, headers: endToEndHeaders(own), body, signal: closed.signal, transport }
  const response = (await offer(installed, url, init)) ?? (await transport(url, init))
  outgoing.writeHead(response.status, endToEndHeaders(response.headers))
  await forEachChunk(response, (chunk) => outgoing.write(chunk))
  outgoing.end()
}
