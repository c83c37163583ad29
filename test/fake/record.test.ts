import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import * as ai from 'ai'
import * as fc from 'fast-check'
import Anthropic from '@anthropic-ai/sdk'
import OpenAI, { toFile } from 'openai'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import './support/keys.js'
import { AiFake, type RecordOptions } from '../../src/fake/index.js'
import { PLACEHOLDER_KEY } from '../../src/fake/intercept/placeholder-keys.js'
import { formatEvent, parseEvents } from '../../src/fake/record/events.js'
import { captureRun } from '../../src/run/index.js'
import { configure } from '../../src/runtime/configure.js'
import { currentScope } from '../../src/runtime/scope.js'
import { emptyTally } from '../../src/runtime/test-file.js'
import { aiModels, clients } from './support/clients.js'
import { ask, endTest, nativeFetch, network, sent } from './support/harness.js'
import { awsException, bedrock, http2Server, moreClients, ollama } from './support/more-clients.js'

const KEY = 'live-credential-0123'
const openai = new OpenAI({ apiKey: KEY, maxRetries: 0 })
const keyless = new OpenAI({ apiKey: PLACEHOLDER_KEY, maxRetries: 0 })
const say = async (text: string, client = openai) =>
  (await client.chat.completions.create(ask(text))).choices[0].message.content

let root: string
let provider: AiFake
let file
const pinPath = () => join(root, '__pins__', 'app.test.ts.jsonl')
const pinText = () => (existsSync(pinPath()) ? readFileSync(pinPath(), 'utf8') : '')

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'record-'))
  provider = new AiFake()
  file = undefined
})
afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(root, { recursive: true })
})

/** Starts a new run of a test file, in which a fake on loopback stands in for the provider. */
async function run(mode: RecordOptions['mode'], options?: RecordOptions) {
  await endTest()
  for (const close of file?.closers ?? []) close({ whole: true, update: false })
  const scope = currentScope()
  const path = join(root, 'app.test.ts')
  file = scope.own('file', () => ({
    path,
    root,
    scope,
    tally: emptyTally(),
    closers: [],
    run: {},
    warn() {},
    timedOut: () => false,
    runner: { raiseTimeout() {}, beforeEachTest() {} },
    relative: (pins) => relative(root, pins),
    waitFor: (_, answer) => answer,
  }))
  const { url } = await provider.listen()
  network.mockReset().mockImplementation(async (input, init) => {
    if (String(input).startsWith('data:')) return new Response('')
    const { pathname, search } = new URL(input)
    return nativeFetch(url + pathname + search, init)
  })
  http2Server.answer = async (request, response, body) => {
    const answer = await network(url + request.url, { method: 'POST', body })
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(await answer.bytes())
  }
  return AiFake.record({ mode, ...options })
}

describe.each([...clients, ...moreClients])('%s', (_, client) => {
  test.each([{}, { onText() {} }])('gives captureRun its reply', async (options) => {
    const toolCalls = ['Oslo', 'Rome'].map((city) => ({ name: 'weather', arguments: { city } }))
    const usage = { promptTokens: 7, completionTokens: 2, totalTokens: 9 }
    provider.respondWithSequence([{ reasoning: 'Hm.', text: 'Let me look.', toolCalls, usage }])
    await run('record')
    const captured = await captureRun(() => client(options))
    expect([captured.text, captured.usage]).toEqual(['Let me look.', { inputTokens: 7, outputTokens: 2 }])
    expect(captured.toolCalls).toMatchObject([{ step: 0, status: 'ok' }, ...toolCalls])
  })

  test.each([
    ['plain', {}],
    ['streamed', { onText() {} }],
  ])('is recorded once and replayed, %s', async (_, options) => {
    provider.respondWithSequence([
      { text: 'It is 3 °C', toolCalls: [{ name: 'weather', arguments: { city: 'Rome' } }] },
    ])
    await run('record')
    const live = await client(options)
    const replay = await run('replay')
    expect(await client(options)).toEqual(live)
    expect([live.text, sent(), file.tally.appReplayed]).toEqual(['It is 3 °C', [], 1])
    replay.assertPrompted((input) => input.includes('Weather in Oslo?'))
  })
})

describe.each([
  ['Ollama', ollama, Buffer.from('{"error":"Out of memory"}\n'), (bytes) => bytes.indexOf('\n')],
  ['Bedrock', bedrock, awsException('throttlingException'), (bytes) => bytes.readUInt32BE()],
])('a stream of %s', (_, client, fault, firstLength) => {
  const streamed = { onText() {} }

  test.each([
    ['is cut in an event', (whole) => whole.subarray(0, -9)],
    ['ends after its first event', (whole) => whole.subarray(0, firstLength(whole))],
    ['is empty', () => Buffer.alloc(0)],
    ['ends in an error', (whole) => Buffer.concat([whole, fault])],
  ])('is not pinned if it %s', async (_, damage) => {
    await run('record')
    const forward = network.getMockImplementation()
    network.mockImplementationOnce(async (...args) => {
      const response = await forward(...args)
      const headers = { 'content-type': response.headers.get('content-type') }
      return new Response(damage(Buffer.from(await response.arrayBuffer())), { headers })
    })
    await client(streamed).catch(() => {})
    expect([sent().length, pinText()]).toEqual([1, ''])
    await client(streamed)
    expect(pinText()).toContain('"fake response"')
  })

  test('is pinned without a secret that it spells in pieces', async () => {
    provider.respondWithSequence([{ chunks: ['It is hunter', '2-hunter2'] }])
    await run('record', { redact: ['hunter2-hunter2'] })
    await client(streamed)
    expect(pinText()).toContain('It is ')
    expect(pinText()).not.toContain('hunter')
  })
})

test('replays a tool loop in which the client makes up the ids of calls', async () => {
  const tools = { weather: ai.tool({ inputSchema: ai.jsonSchema({ type: 'object' }), execute: () => 3 }) }
  const app = () => ai.generateText({ model: aiModels.Google, tools, prompt: 'Hi', stopWhen: ai.stepCountIs(2) })
  await run('record')
  const content = { role: 'model', parts: [{ functionCall: { name: 'weather', args: {} } }] }
  network.mockResolvedValueOnce(Response.json({ candidates: [{ content, finishReason: 'STOP' }] }))
  await app()
  await run('replay')
  expect((await app()).steps).toHaveLength(2)
})

test('replays speech, uploads and endpoints that the fake does not know', async () => {
  const bytes = Buffer.from([0, 255, 128])
  const app = async () => [
    Buffer.from(await (await openai.audio.speech.create({ model: 't', input: 'Hi', voice: 'alloy' })).arrayBuffer()),
    (await openai.files.create({ file: await toFile(Buffer.from('private'), 'a.txt'), purpose: 'batch' })).id,
  ]
  provider.respondWithAudio(bytes)
  await run('record')
  await app()
  network.mockResolvedValue(Response.json({ data: [{ id: 'gpt' }] }))
  await openai.models.list()
  await run('replay')
  expect([await app(), (await openai.models.list()).data]).toEqual([[bytes, 'fake-file-id'], [{ id: 'gpt' }]])
  expect(sent()).toEqual([])
  expect(pinText()).not.toContain('private')
})

test('identical requests replay in order, sent one by one or at once, and no further', async () => {
  provider.respondWithSequence([{ text: 'A', delay: 20 }, { text: 'B' }, { text: 'C' }])
  await run('record')
  expect(await Promise.all([say('Hi'), say('Hi')])).toEqual(['A', 'B'])
  await run('replay')
  expect([await say('Hi'), await say('Hi')]).toEqual(['A', 'B'])
  await expect(say('Hi')).rejects.toThrow('3 times')
  await expect(endTest()).rejects.toThrow('has 2 answers')
  await run('record')
  expect([await Promise.all([say('Hi'), say('Hi'), say('Hi')]), sent().length]).toEqual([['A', 'B', 'C'], 1])
})

test('ignore masks text and paths, and neither the host nor the order of keys counts', async () => {
  const ignore = [/\d{4}-\d\d-\d\d/, 'metadata.id']
  await run('record', { ignore })
  await openai.chat.completions.create({ ...ask('Today is 2026-01-01'), metadata: { id: 'a' } })
  provider.assertPrompted((input) => input === 'Today is 2026-01-01')
  await run('replay', { ignore })
  const proxied = new OpenAI({ apiKey: 'other', baseURL: 'https://llm.example.test/team/v1' })
  await proxied.chat.completions.create({ metadata: { id: 'b' }, ...ask('Today is 2027-12-31') })
  expect(pinText()).toContain('Today is [ignored]')
})

test('an ignored number that the app sends back in a tool call replays', async () => {
  const app = async (id: number) => {
    const turn = (...messages) => ollamaChat([{ role: 'tool', content: `{"id":${id}}` }, ...messages])
    const first = await turn()
    await turn(first)
    return first.tool_calls[0].function.arguments
  }
  const ollamaChat = async (messages) => {
    const body = JSON.stringify({ model: 'm', messages, stream: false })
    return (await (await fetch('http://ollama.example.test/api/chat', { method: 'POST', body })).json()).message
  }
  provider.respondWithSequence([{ toolCalls: [{ name: 'ship', arguments: { id: 71001 } }] }, { text: 'Done' }])
  await run('record', { ignore: 'messages.0.content.id' })
  await app(71001)
  await run('replay', { ignore: 'messages.0.content.id' })
  expect(await app(82002)).toEqual({ id: 82002 })
})

test("the ids that a client makes up for Ollama's tool calls do not count", async () => {
  const app = async (id: string) => {
    const tool_calls = [{ id, function: { name: 'ship', arguments: {} } }]
    const messages = [
      { role: 'assistant', tool_calls },
      { role: 'tool', content: 'Sent', tool_call_id: id },
    ]
    const body = JSON.stringify({ model: 'm', messages, stream: false })
    return (await fetch('http://ollama.example.test/api/chat', { method: 'POST', body })).status
  }
  await run('record')
  await app('3f2b8c1e')
  await run('replay')
  expect(await app('7a4d4e9b')).toBe(200)
})

test("Anthropic's tool runner gets this run's values from the turns that its thread keeps", async () => {
  const app = async (password: string) => {
    const tool = (name, result) => ({ name, input_schema: { type: 'object' }, parse: Object, run: () => result })
    const tools = [tool('reset', JSON.stringify({ password })), tool('notify', 'Sent')] as never
    const client = new Anthropic({ baseURL: 'http://anthropic.example.test' })
    const messages = [{ role: 'user' as const, content: 'Reset it' }]
    return (await client.beta.messages.toolRunner({ model: 'm', max_tokens: 9, messages, tools })).content
  }
  const calls = ['reset', 'notify'].map((name) => ({ toolCalls: [{ name, arguments: {} }] }))
  provider.respondWithSequence([...calls, { text: 'It is Zx71kQp0Lm' }])
  await run('record')
  expect(await app('Zx71kQp0Lm')).toMatchObject([{ text: 'It is Zx71kQp0Lm' }])
  expect(pinText()).toContain('previous_message_id')
  expect(pinText()).not.toContain('Zx71')
  await run('replay')
  expect(await app('Qw93nBv1Xz')).toMatchObject([{ text: 'It is Qw93nBv1Xz' }])
})

test('a value that only the provider remembers is not pinned, and comes back', async () => {
  const app = async (password: string) => {
    const { id } = await openai.responses.create({ model: 'm', input: `password: ${password}` })
    return (await openai.responses.create({ model: 'm', input: 'Which?', previous_response_id: id })).output_text
  }
  provider.respondWithSequence([{ text: 'Noted' }, { text: 'Use Zx71kQp0' }])
  await run('record')
  expect([await app('Zx71kQp0'), pinText().includes('Zx71kQp0')]).toEqual(['Use Zx71kQp0', false])
  await run('replay')
  expect(await app('Lm82aBc9')).toBe('Use Lm82aBc9')
})

test('a secret that an earlier request named is hidden in one that goes on from it', async () => {
  await run('record')
  const { id } = await openai.responses.create({ model: 'm', input: 'password: Zx71kQp0' })
  await openai.responses.create({ model: 'm', input: 'Tried Zx71kQp0', previous_response_id: id })
  expect(pinText()).toContain('Tried [redacted:^1]')
})

test('a request that goes on from earlier ones tells their secrets apart', async () => {
  const app = async (passwords, at) => {
    let id
    for (const input of [...passwords.map((password) => `password: ${password}`), `Tried ${passwords[at]}`])
      ({ id } = await openai.responses.create({ model: 'm', input, previous_response_id: id }))
  }
  await run('record')
  await app(['Zx71kQp0', 'Lm82aBc9'], 0)
  await run('replay')
  await app(['Qw93nBv1', 'Rt04yUi2'], 0)
  await run('replay')
  await expect(app(['Qw93nBv1', 'Rt04yUi2'], 1)).rejects.toThrow('no recording')
  await expect(endTest()).rejects.toThrow('not run')
})

test('a stored response is not fetched in replay', async () => {
  const recording = await run('replay')
  await expect(openai.responses.retrieve('resp_1')).rejects.toThrow('no recording')
  expect([recording.claimStrays().length, sent()]).toEqual([1, []])
})

test('a secret of one answer is hidden in the next, which has no name for it', async () => {
  provider.respondWithSequence([{ text: 'password: Zx71kQp0' }, { text: 'I chose Zx71kQp0' }])
  await run('record')
  const { id } = await openai.responses.create({ model: 'm', input: 'Make one up' })
  await openai.responses.create({ model: 'm', input: 'Which?', previous_response_id: id })
  expect(pinText()).toContain('I chose [redacted]')
})

test('a miss shows the nearest pinned request, and fails the test though the app swallowed it', async () => {
  await run('record')
  for (const text of ['Translate this poem', 'Refunds take five days. Be polite.', 'Sum column B']) await say(text)
  const before = await run('replay').then(pinText)
  await say('Refunds take five days. Be curt.').catch(() => {})
  const error = await endTest().catch((error) => error)
  expect(error).toMatchObject({ name: 'NotRunError', message: expect.stringMatching(/not run.*__pins__\/app/) })
  expect(error.message).toMatch(/^- Be polite.*\n\+ Be curt/m)
  expect([sent(), pinText()]).toEqual([[], before])
})

test('a test can claim a miss', async () => {
  const recording = await run('replay')
  await expect(say('Hi')).rejects.toThrow('not run')
  expect(recording.claimStrays()).toHaveLength(1)
})

test('refresh asks again, and keeps a recording that it fails to replace whole', async () => {
  provider.respondWithSequence([{ text: 'A' }, { text: 'B' }, { text: 'New' }, { error: { status: 500 } }])
  await run('record')
  await Promise.all([say('Hi'), say('Hi')])
  const refresh = await run('refresh')
  expect(await say('Hi')).toBe('New')
  await expect(say('Hi')).rejects.toBeInstanceOf(OpenAI.InternalServerError)
  refresh.claimStrays()
  await run('replay')
  expect([await say('Hi'), await say('Hi')]).toEqual(['A', 'B'])
})

describe('a fault is never pinned', () => {
  const stream = (text: string) => new Response(text, { headers: { 'content-type': 'text/event-stream' } })
  test.each<[string, () => Response]>([
    ['an HTTP error', () => Response.json({}, { status: 429 })],
    ['an error with status 200', () => Response.json({ error: { message: 'Busy' } })],
    ["a gateway's own words for one", () => Response.json({ code: 1008, message: 'No credit', choices: null })],
    ['no choice', () => Response.json({ choices: [] })],
    [
      'an error in the choice',
      () => Response.json({ choices: [{ finish_reason: 'error', message: { content: '' } }] }),
    ],
    [
      'a stream that finishes with one',
      () => stream('data: {"choices":[{"finish_reason":"error"}]}\n\ndata: [DONE]\n\n'),
    ],
    ['a web page', () => new Response('<p>Sign in', { headers: { 'content-type': 'text/html' } })],
    ['JSON cut short', () => new Response('{"choices":[', { headers: { 'content-type': 'application/json' } })],
    ['a stream cut short', () => stream('data: {"choices":[]}\n\n')],
    ['an error in a stream', () => stream('data: {"error":{"message":"Busy"}}\n\ndata: [DONE]\n\n')],
  ])('%s', async (_, respond) => {
    await run('record')
    network.mockResolvedValue(respond())
    const got = await fetch('https://api.openai.com/v1/chat/completions', {
      method: 'POST',
      body: JSON.stringify(ask('Hi')),
    })
    expect([got.status, await got.text(), pinText()]).toEqual([respond().status, await respond().text(), ''])
    await expect(endTest()).rejects.toThrow('no retry replaced it')
  })

  test('a broken connection, after which the retry is pinned', async () => {
    provider.respondWithSequence([{ text: 'a b', breakAfter: 1 }, { text: 'Whole' }])
    await run('record')
    await expect(openai.chat.completions.stream(ask('Hi')).finalContent()).rejects.toThrow('Connection error')
    await openai.chat.completions.stream(ask('Hi')).done()
    await run('replay')
    expect(await openai.chat.completions.stream(ask('Hi')).finalContent()).toBe('Whole')
  })
})

describe('credentials', () => {
  test('from headers, URLs, bodies and replies stay out of the pin, which replays without them', async () => {
    const app = (client: OpenAI, token: string) => {
      const messages = [`Use ${token} for Ann Lee`, '{"password":"hunter2"}'].map((content) => ({
        role: 'user',
        content,
      }))
      return client.chat.completions.stream(
        { model: 'm', messages, api_key: 'in-body' },
        { query: { key: 'in-the-url' } },
      )
    }
    vi.stubEnv('SHOP_TOKEN', 'from-the-environment')
    provider.respondWithSequence([{ chunks: ['Key: live-cred', 'ential-0123, from-the', '-environment'] }])
    await run('record', { redact: 'Ann Lee' })
    await app(openai, 'from-the-environment').done()
    expect(pinText()).not.toMatch(/live-cred|ential|from-the|hunter2|in-body|in-the-url|Ann Lee/)
    vi.stubEnv('SHOP_TOKEN', 'another-value')
    await run('replay', { redact: 'Ann Lee' })
    expect(await app(keyless, 'another-value').finalContent()).toBe('Key: [redacted], another-value')
    vi.stubEnv('SHOP_TOKEN', undefined)
    const recording = await run('replay', { redact: 'Ann Lee' })
    await expect(app(keyless, 'from-the-environment').done()).rejects.toThrow('secret variable, which is not set')
    expect(recording.claimStrays()).toHaveLength(1)
  })

  test.each([undefined, ''])(
    'of a remote tool stay out of the pin, which replays where they are %j',
    async (absent) => {
      const app = (secret: string | undefined) =>
        openai.chat.completions.create({
          ...ask('Open the shop'),
          mcp_servers: [
            {
              url: `https://mcp.example.test/?api_key=${secret}&page_token=2`,
              authorization_token: secret,
              headers: { 'X-Shop-Key': secret },
            },
          ],
        })
      await run('record')
      await app('in-no-variable')
      expect(pinText()).not.toContain('in-no-variable')
      expect(pinText()).toContain('page_token=2')
      await run('replay')
      await app(absent)
      expect(sent()).toEqual([])
    },
  )

  test('are not seen in half of an ordinary text', async () => {
    provider.respondWithSequence([{ chunks: ['password: requi', 'red'] }])
    await run('record')
    expect(await openai.chat.completions.stream(ask('Hi')).finalContent()).toBe('password: required')
  })

  test('with none, recording sends nothing and fails the test', async () => {
    await run('record')
    await say('Hi', keyless).catch(() => {})
    await expect(endTest()).rejects.toThrow(/not run.*no API key/)
    expect(file.tally.notRun).toBe(1)
    expect(sent()).toEqual([])
  })
})

describe.each(clients)('%s', (_, client) => {
  test.each([{}, { onText() {} }])(
    "gets this run's value where the answer repeats an ignored one: %o",
    async (options) => {
      provider.respondWithSequence([
        { chunks: ['Rain in Os', 'lo'], toolCalls: [{ name: 'weather', arguments: { city: 'Oslo' } }] },
      ])
      await run('record', { ignore: /Oslo/ })
      const live = await client(options)
      expect([live.text, pinText().includes('Oslo')]).toEqual(['Rain in Oslo', false])
      await run('replay', { ignore: /Oslo/ })
      expect(await client(options)).toEqual(live)
    },
  )
})

test('maxCalls stops a runaway loop', async () => {
  await run('record')
  configure({ maxCalls: 1 })
  await say('One')
  await say('Two').catch(() => {})
  await expect(endTest()).rejects.toThrow('maxCalls (1)')
  expect(sent()).toHaveLength(1)
})

test('a damaged answer is an error with its line', async () => {
  await run('record')
  await say('Hi')
  writeFileSync(pinPath(), pinText().replace('{"json":', '{"jsno":'))
  await run('replay')
  await say('Hi').catch(() => {})
  await expect(endTest()).rejects.toThrow('app.test.ts.jsonl:1: this recording is damaged')
})

test('refuses an unknown option, and a run with no test file', () => {
  expect(() => AiFake.record({ ignored: /a/ })).toThrow('Unrecognized key: "ignored"')
  expect(() => AiFake.record()).toThrow('not run')
})

test('events survive formatting and parsing, with either line ending', async () => {
  const data = fc.oneof(fc.stringMatching(/^[a-z \n:]*$/), fc.dictionary(fc.stringMatching(/^[a-z]+$/), fc.string()))
  const event = fc.record({ event: fc.stringMatching(/^[a-z._]+$/), data }, { requiredKeys: ['data'] })
  const property = fc.property(fc.array(event), fc.constantFrom('\n', '\r\n'), (events, ending) => {
    expect(parseEvents(`: comment\n\n${events.map(formatEvent).join('')}`.replaceAll('\n', ending))).toEqual(events)
  })
  await fc.assert(property, { seed: 1 })
})
