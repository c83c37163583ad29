import { once } from 'node:events'
import http, { request as earlyRequest } from 'node:http'
import http2 from 'node:http2'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import axios from 'axios'
import { HttpsProxyAgent } from 'https-proxy-agent'
import { JSDOM } from 'jsdom'
import nodeFetch from 'node-fetch'
import nodeFetch2 from 'node-fetch-2'
import * as undici from 'undici'
import * as undici7 from 'undici-7'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { AiFake } from '../../src/fake/index.js'
import { realFetch } from '../../src/fake/intercept/index.js'
import { ask, endTest, nativeFetch, network } from './support/harness.js'
import { loopback } from './support/loopback.js'

const server = await loopback()
const http2Server = await loopback({ http2: true })
const headers = { 'content-type': 'application/json', authorization: 'Bearer made-up' }
const chat = JSON.stringify(ask('Hi'))

const byFetch = (fetch) => async (path, body, signal) => {
  const response = await fetch(server.url + path, { method: 'POST', headers, body, signal })
  return [response.status, await response.text()]
}
const byRequest = (write, options?) => async (path, body, signal) => {
  const request = earlyRequest(server.url + path, { method: 'POST', headers, signal, ...options })
  const [[response]] = await Promise.all([once(request, 'response'), write(request, body)])
  return [response.statusCode, await text(response)]
}
const byUndici =
  (toBody, dispatcher?, client = undici) =>
  async (path, body, signal) => {
    const options = { method: 'POST', headers, body: toBody(body), signal, dispatcher: dispatcher?.() }
    const response = await client.request(server.url + path, options)
    return [response.statusCode, await response.body.text()]
  }
const inPieces = (body) => Readable.from([body.slice(0, 5), body.slice(5)])

/** Each posts a body, and gives the status and the text of the response. */
const clients = Object.entries({
  async axios(path, body, signal) {
    const options = { headers, signal, proxy: false, responseType: 'text', validateStatus: null }
    const { status, data } = await axios.post(server.url + path, body, options)
    return [status, data]
  },
  'node-fetch 2': byFetch(nodeFetch2),
  'node-fetch 3': byFetch(nodeFetch),
  "Node's fetch, taken early": byFetch(nativeFetch),
  'undici.fetch': byFetch(undici.fetch),
  'undici.fetch 7': byFetch(undici7.fetch),
  'undici.request 7': byUndici(String, undefined, undici7),
  'undici.request': byUndici(String),
  'undici.request, from a stream': byUndici(inPieces),
  'undici.request, with an interceptor': byUndici(String, () =>
    undici.getGlobalDispatcher().compose(undici.interceptors.redirect()),
  ),
  'node:http, from a stream': byRequest((request, body) => pipeline(inPieces(body), request)),
  'node:http, once it has a socket': byRequest((request, body) => request.once('socket', () => request.end(body))),
  'node:http, with no agent': byRequest((request, body) => request.end(body), {
    createConnection: (options) => http.globalAgent.createConnection({ ...options, path: undefined }),
  }),
  async 'node:http2'(path, body, signal) {
    const session = http2.connect(http2Server.url)
    onTestFinished(() => session.destroy())
    const stream = session.request({ ':method': 'POST', ':path': path, ...headers }, { signal }).end(body)
    const [response] = await once(stream, 'response')
    return [response[':status'], await text(stream)]
  },
})
const seen = () => [...server.seen, ...http2Server.seen]

describe.each(clients)('%s', (_, post) => {
  test.each(['/v1/chat/completions', '/v1/chat/completions/', '/v1/messages/?beta=true', '/api/chat'])(
    'is answered at %s',
    async (path) => {
      const fake = AiFake.fake()
      fake.respondWith('Grüße')
      const reply = await post(path, JSON.stringify({ ...ask('Hi'), stream: false }))
      expect([reply, fake.getCalls(), seen()]).toEqual([[200, expect.stringContaining('"Grüße"')], [ask('Hi')], []])
    },
  )

  test('gets a stream, an HTTP error, a lost connection and a break', async () => {
    const fake = AiFake.fake()
    fake.respondWithSequence([
      { text: 'a b' },
      { error: { status: 429 } },
      { error: new Error('Cut') },
      { breakAfter: 0 },
    ])
    const streamed = () => post('/v1/chat/completions', JSON.stringify({ ...ask('Hi'), stream: true }))
    expect(await streamed()).toEqual([200, expect.stringMatching(/"a ".*"b".*\[DONE]\n\n$/s)])
    expect(await streamed()).toEqual([429, expect.stringContaining('rate_limit_exceeded')])
    await expect(streamed()).rejects.toThrow()
    await expect(streamed()).rejects.toThrow()
    expect(seen()).toEqual([])
  })

  test('can be aborted', async () => {
    const fake = AiFake.fake()
    fake.respondWithSequence([{ delay: 600_000 }])
    const controller = new AbortController()
    const reply = post('/v1/chat/completions', chat, controller.signal)
    await vi.waitFor(() => fake.assertPrompted(), { interval: 1 })
    controller.abort()
    await expect(reply).rejects.toThrow(/abort|cancel/i)
  })

  test.each(['/model/m/invoke', '/v2/chat'])('fails the test at the unknown endpoint %s', async (path) => {
    AiFake.fake()
    expect((await post(path, chat))[0]).toBe(400)
    await expect(endTest()).rejects.toThrow('Unknown endpoint')
    expect(seen()).toEqual([])
  })

  test.each(['/orders', '/v1/messages', '/api/chat'])(
    'sends its own request to %s as it would with no fake',
    async (path) => {
      const body = JSON.stringify({ to: 'Änn', messages: ['Hello'] })
      const fake = AiFake.fake()
      expect(await post(path, body)).toEqual([200, body])
      fake.restore()
      await post(path, body)
      expect(seen()).toEqual([seen()[1], seen()[1]])
    },
  )

  test('reaches the server once the fake is restored', async () => {
    AiFake.fake().restore()
    expect(await post('/v1/chat/completions', chat)).toEqual([200, chat])
  })
})

describe('node:http', () => {
  test('opens no connection for a model call, and keeps its agent alive for others', async () => {
    AiFake.fake()
    const agent = new http.Agent({ keepAlive: true })
    onTestFinished(() => agent.destroy())
    const connect = vi.spyOn(agent, 'createConnection')
    const post = byRequest((request, body) => request.end(body), { agent })
    await post('/v1/chat/completions', chat)
    expect(connect).not.toHaveBeenCalled()
    for (const path of ['/messages', '/orders', '/messages']) await post(path, '{}')
    expect([connect.mock.calls.length, server.seen.length]).toEqual([1, 3])
  })

  test("is stopped on its way to a provider's host, directly or through a proxy", async () => {
    const fake = AiFake.fake()
    const end = (request, body) => request.end(body)
    expect((await byRequest(end, { headers: { host: 'api.openai.com' } })('/v1/batches', '{}'))[0]).toBe(400)
    expect((await byRequest(end, { path: 'https://api.openai.com/v1/batches' })('', '{}'))[0]).toBe(400)
    expect([fake.claimStrays().length, seen()]).toEqual([2, []])
  })

  test.each([
    [
      'waits to continue',
      { expect: '100-continue' },
      (request, body) => request.on('continue', () => request.end(body)),
    ],
    [
      'names another content type',
      { 'content-type': 'application/octet-stream' },
      (request, body) => request.end(body),
    ],
  ])('is answered when it %s', async (_, headers, write) => {
    AiFake.fake()
    const post = byRequest(write, { headers })
    expect([await post('/chat/completions', chat), seen()]).toEqual([
      [200, expect.stringContaining('fake response')],
      [],
    ])
    for (const path of ['/chat/completions', '/files'])
      expect(await post(path, 'no prompt')).toEqual([200, 'no prompt'])
  })

  test('is answered when it waits to continue on a path that an app may have too', async () => {
    AiFake.fake()
    const write = (request, body) => request.on('continue', () => request.end(body))
    const post = byRequest(write, { headers: { expect: '100-continue' } })
    expect([await post('/api/chat', chat), seen()]).toEqual([[200, expect.stringContaining('fake')], []])
    expect(await post('/api/chat', 'no prompt')).toEqual([200, 'no prompt'])
  })

  test.each(['/api/messages', '/files'])('is not told to continue on %s, where its server refuses', async (path) => {
    const refusing = http.createServer().on('checkContinue', (_, response) => response.writeHead(413).end())
    await once(refusing.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => refusing.close().closeAllConnections())
    AiFake.fake()
    const options = { method: 'POST', headers: { ...headers, expect: '100-continue' } }
    const request = http.request(`http://127.0.0.1:${refusing.address().port}${path}`, options)
    let continued = false
    request.on('continue', () => (continued = true)).on('error', () => {})
    const [response] = await once(request, 'response')
    request.destroy()
    expect([response.statusCode, continued]).toEqual([413, false])
  })

  test.each([
    ['api.openai.com', '/v1/realtime'],
    ['llm.example.test', '/v1/realtime?model=m'],
    ['llm.example.test', '/ws/google.ai.generativelanguage.v1beta.GenerativeService.BidiGenerateContent'],
  ])('is refused a WebSocket to %s%s', async (host, path) => {
    const fake = AiFake.fake()
    const upgrade = { host, connection: 'Upgrade', upgrade: 'websocket' }
    const [status] = await byRequest((request) => request.end(), { method: 'GET', headers: upgrade })(path)
    expect([status, fake.claimStrays().length, seen()]).toEqual([400, 1, []])
  })

  test('is answered before a proxy agent opens its tunnel', async () => {
    AiFake.fake()
    const httpsAgent = new HttpsProxyAgent(server.url)
    const connect = vi.spyOn(httpsAgent, 'connect')
    const url = `${server.url.replace('http', 'https')}/v1/chat/completions`
    const { data } = await axios.post(url, ask('Hi'), { httpsAgent, proxy: false })
    expect([data.choices[0].message.content, connect.mock.calls]).toEqual(['fake response', []])
  })

  test('times out during a delay', async () => {
    AiFake.fake().respondWhen(() => true, { delay: 600_000 })
    const url = `${server.url}/chat/completions`
    await expect(axios.post(url, ask('Hi'), { proxy: false, timeout: 5 })).rejects.toThrow('timeout')
    const request = http.request(url, { method: 'POST', timeout: 5 }).end(chat)
    await once(request, 'timeout')
    await expect(once(request.destroy(), 'close')).rejects.toThrow('socket hang up')
  })

  test('does not hold back an upload that waits for the response', async () => {
    AiFake.fake()
    const duplex = http.createServer((request, response) => request.pipe(response))
    await once(duplex.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void duplex.close())
    const request = http.request(`http://127.0.0.1:${duplex.address().port}/audio`, { method: 'POST', agent: false })
    request.setHeader('content-type', 'audio/wav').write('sound')
    const [response] = await once(request, 'response')
    request.end()
    expect(await text(response)).toBe('sound')
  })

  test("reaches another fake's listen()", async () => {
    const other = new AiFake()
    other.respondWith('Other')
    AiFake.fake()
    const { data } = await axios.post(`${(await other.listen()).url}/chat/completions`, ask('Hi'), { proxy: false })
    expect(data.choices[0].message.content).toBe('Other')
  })
})

test("node:http2 connects to a provider's host only once no fake answers", async () => {
  const fake = AiFake.fake()
  // The name leads to the loopback server, and nowhere else.
  const lookup = vi.fn((_host, _options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]))
  const origin = http2Server.url.replace('127.0.0.1', 'bedrock-runtime.us-east-1.amazonaws.com')
  const session = http2.connect(origin, { lookup, autoSelectFamily: true })
  onTestFinished(() => session.destroy())
  const body = JSON.stringify({ messages: [{ role: 'user', content: [{ text: 'Hi' }] }] })
  const converse = () => text(session.request({ ':method': 'POST', ':path': '/model/a%3A0/converse' }).end(body))
  expect(await converse()).toContain('fake response')
  expect([fake.getCalls()[0].model, lookup.mock.calls, seen()]).toEqual(['a:0', [], []])
  fake.restore()
  expect(await converse()).toBe(body)
})

test("node:http2 keeps the encoding of an app's own request", async () => {
  AiFake.fake()
  const session = http2.connect(http2Server.url)
  onTestFinished(() => session.destroy())
  await text(session.request({ ':method': 'POST', ':path': '/messages', 'content-encoding': 'br' }).end('a'))
  expect(seen()[0].headers['content-encoding']).toBe('br')
})

test("a judge's or recording's request is sent when undici queues it behind the app's on one HTTP/2 session", async () => {
  const dispatcher = new undici.Client(http2Server.url, { h2Options: { useH2c: true } })
  onTestFinished(() => dispatcher.destroy())
  network.mockImplementation((url, init) => undici.fetch(url, { ...init, dispatcher }))
  const fake = AiFake.fake()
  const [, sent] = await Promise.all([
    fetch(`${http2Server.url}/orders`),
    realFetch(`${http2Server.url}/v1/chat/completions`, { method: 'POST', headers, body: chat }),
  ])
  expect([await sent.text(), fake.getCalls()]).toEqual([chat, []])
})

test("jsdom's XMLHttpRequest is answered, and so is its preflight", async () => {
  AiFake.fake()
  const request = new new JSDOM('', { url: 'http://localhost' }).window.XMLHttpRequest()
  request.open('POST', `${server.url}/v1/chat/completions`)
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value)
  request.send(chat)
  await once(request, 'loadend')
  expect([request.responseText, seen()]).toEqual([expect.stringContaining('fake response'), []])
})

test.each([
  [7, undici7],
  [8, undici],
])('undici %i with a dispatcher of its own is refused, and its other requests pass', async (_, undici) => {
  const dispatcher = new undici.Agent()
  onTestFinished(() => dispatcher.destroy())
  const post = byUndici(String, () => dispatcher, undici)
  AiFake.fake()
  const asking = JSON.stringify({ ...JSON.parse(chat), input: 'Hi', prompt: 'Hi' })
  for (const path of ['/v1/messages', '/v1/audio/speech', '/v1/images/generations', '/v2/chat'])
    await expect(post(path, asking)).rejects.toThrow('dispatcher of its own')
  const fetching = byFetch((url, init) => undici.fetch(url, { ...init, dispatcher }))
  for (const path of ['/v1/chat/completions', '/v1/responses', '/api/chat'])
    await expect(fetching(path, asking)).rejects.toThrow('fetch failed')
  const streaming = async (path, body) => {
    const sized = { ...headers, 'content-length': String(body.length) }
    const response = await undici.request(server.url + path, {
      method: 'POST',
      headers: sized,
      body: inPieces(body),
      dispatcher,
    })
    return [response.statusCode, await response.body.text()]
  }
  await expect(streaming('/v1/responses', asking)).rejects.toThrow('dispatcher of its own')
  for (const send of [post, fetching, streaming]) expect(await send('/v1/messages', '{}')).toEqual([200, '{}'])
  await expect(post('/openai/deployments/d/embeddings', '{"input":"Hi"}')).rejects.toThrow('dispatcher of its own')
  expect(await post('/api/chat', '{"model":"Estate","year":2020}')).toEqual([200, expect.any(String)])
  await expect(endTest()).rejects.toThrow('dispatcher of its own')
  expect(seen()).toHaveLength(4)
})

test("a browser's preflight through node:http is answered, as happy-dom needs", async () => {
  AiFake.fake()
  const options = { method: 'OPTIONS', headers: { origin: 'http://localhost' } }
  const [response] = await once(http.request(`${server.url}/v1/chat/completions`, options).end(), 'response')
  expect(response.resume().headers['access-control-allow-origin']).toBe('http://localhost')
})
