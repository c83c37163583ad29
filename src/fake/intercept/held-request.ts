import type { ClientRequest, RequestOptions } from 'node:http'
import type { Socket } from 'node:net'
import { messageOf } from '../../core/errors.js'
import { builtin, mainGlobal, realTimers } from '../../core/node.js'
import { isProviderHost, mayCarryPrompt } from './addresses.js'
import type { Installed } from './installed.js'
import { endToEndHeaders, forEachChunk, fromNodeResponse, type HeaderFields, offer } from './transport.js'

/** A `node:http` request whose bytes are kept back until it is known whether they are for a model. */
export class HeldRequest {
  readonly #request: ClientRequest
  readonly #url: string
  readonly #installed: Installed
  readonly #chunks: Buffer[] = []
  readonly #writes: (() => void)[] = []
  #options: RequestOptions = {}
  #connect: (() => void) | undefined
  #ended = false
  #released = false

  constructor(request: ClientRequest, url: string, installed: Installed) {
    this.#request = request
    this.#url = url
    this.#installed = installed
  }

  get released(): boolean {
    return this.#released
  }

  /** Puts off connecting, so that a model's host need not exist. Some clients write only once they have a socket. */
  delayConnection(options: RequestOptions, connect: () => void): void {
    this.#options = options
    this.#connect = connect
    if (isProviderHost(this.#url)) this.#connectToNothing()
    realTimers.setImmediate(() => {
      if (!this.#ended) this.#askForBody()
      if (!this.#ended) this.#connectNow()
    })
  }

  add(chunk: Buffer, write: () => void): void {
    this.#chunks.push(chunk)
    this.#writes.push(write)
  }

  /** Lets the request go on its own way, with the writes that it has made so far. */
  release(): void {
    this.#released = true
    this.#connectNow()
    for (const write of this.#writes.splice(0)) write()
  }

  end(): void {
    if (this.#ended) return
    this.#ended = true
    this.#answer().catch((cause: unknown) => {
      this.#connectToNothing()
      this.#request.destroy(Object.assign(new Error(messageOf(cause), { cause }), { code: 'ECONNRESET' }))
    })
  }

  async #answer(): Promise<void> {
    const request = this.#request
    const closed = new (mainGlobal().AbortController)()
    const abort = (): void => closed.abort()
    request.once('close', abort)
    const body = Buffer.concat(this.#chunks)
    const response = await offer(this.#installed, this.#url, {
      method: request.method,
      headers: endToEndHeaders(Object.entries(request.getHeaders())),
      body: body.length > 0 ? body : undefined,
      signal: closed.signal,
      // Only a request with a socket can time out or be aborted.
      onTaken: () => this.#connectToNothing(),
      transport: (_, init) => this.#send(init!, body),
    })
    if (!response) return this.release()
    const socket = request.socket ?? (await new Promise<Socket>((resolve) => request.once('socket', resolve)))
    // The request runs its course, so that its client hears every event, but none of its bytes leave.
    socket._write = (_chunk, _encoding, done) => done()
    socket._writev = (_chunks, done) => done()
    this.release()
    await deliver(response, socket).catch(() => socket.destroy())
    request.off('close', abort)
  }

  /** A client that sent `Expect: 100-continue` waits for the server's word, and must hear it only once. */
  #askForBody(): void {
    const request = this.#request
    if (!request.hasHeader('expect') || !mayCarryPrompt(this.#url, request.method, request.getHeaders())) return
    request.emit('continue')
    request.removeAllListeners('continue')
  }

  #connectNow(): void {
    const connect = this.#connect
    this.#connect = undefined
    connect?.()
  }

  #connectToNothing(): void {
    if (!this.#connect) return
    this.#connect = undefined
    const socket = new (builtin('node:net').Socket)()
    Object.assign(socket, { _read() {}, _write: (_chunk: Buffer, _encoding: string, done: () => void) => done() })
    this.#request.onSocket(socket.setTimeout(this.#options.timeout ?? 0))
  }

  /** A recording goes out through the client's own agent, which holds its proxy and its certificates. */
  #send({ headers, signal }: RequestInit, body: Buffer): Promise<Response> {
    const { protocol, host, method, path, agent } = this.#request as ClientRequest & RequestOptions
    const { request } = builtin(protocol === 'https:' ? 'node:https' : 'node:http')
    const all = { host: this.#request.getHeader('host'), ...Object.fromEntries(new (mainGlobal().Headers)(headers)) }
    const options = { port: new URL(this.#url).port, ...this.#options, protocol, host, method, path, agent }
    return new Promise((resolve, reject) => {
      request({ ...options, headers: all as HeaderFields, signal: signal! })
        .on('response', (response) => resolve(fromNodeResponse(response.statusCode!, response.headers, response)))
        .on('error', reject)
        .end(body)
    })
  }
}

/** Feeds the socket what a server would have sent. */
async function deliver(response: Response, socket: Socket): Promise<void> {
  const headers = { ...endToEndHeaders(response.headers), connection: 'close', 'transfer-encoding': 'chunked' }
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`)
  const reason = builtin('node:http').STATUS_CODES[response.status] ?? ''
  socket.push(`HTTP/1.1 ${response.status} ${reason}\r\n${lines.join('')}\r\n`)
  await forEachChunk(response, (chunk) => {
    if (chunk.length > 0) socket.push(`${chunk.length.toString(16)}\r\n${chunk.toString('latin1')}\r\n`, 'latin1')
  })
  socket.push('0\r\n\r\n')
}
