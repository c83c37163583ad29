import { execFileSync } from 'node:child_process'
import { gzipSync } from 'node:zlib'
import { GoogleGenAI } from '@google/genai'
import OpenAI, { AzureOpenAI } from 'openai'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { AiFake } from '../../src/fake/index.js'
import { coverFetch, isPlaceholderKey, realFetch } from '../../src/fake/intercept/index.js'
import { anthropic, openai } from './support/clients.js'
import { ask, endTest, network, sent } from './support/harness.js'

const CHAT = 'https://api.openai.com/v1/chat/completions'
const post = (body: unknown) => ({ method: 'POST', body: JSON.stringify(body) })
const proxy = new OpenAI({ baseURL: 'https://llm.example.test' })
const geminiProxy = new GoogleGenAI({ apiKey: 'k', httpOptions: { baseUrl: 'https://llm.example.test' } })
const say = async (client = openai) => (await client.chat.completions.create(ask('Hi'))).choices[0].message.content

describe('while a fake is installed', () => {
  test('a model call to any host is answered', async () => {
    const fake = AiFake.fake()
    await say(new OpenAI({ baseURL: 'https://llm.example.test/team/a' }))
    await say(new AzureOpenAI({ endpoint: 'https://x.openai.azure.com', apiKey: 'k', apiVersion: '1' }))
    await fetch(new Request(CHAT, post(ask('Hi'))))
    await fetch(new URL(CHAT), { method: 'post', body: Buffer.from(JSON.stringify(ask('Hi'))) })
    await fetch('https://llm.example.test/v1/messages', { method: 'POST', body: `\uFEFF${JSON.stringify(ask('Hi'))}` })
    expect([fake.getCalls().length, sent()]).toEqual([5, []])
  })

  test.each([
    ['a list of batches', () => openai.batches.list()],
    ["a vector store's files", () => openai.vectorStores.files.list('vs')],
    ["Anthropic's batches", () => anthropic.messages.batches.list()],
    [
      'a model call to a proxy',
      () => new OpenAI({ baseURL: 'https://llm.example.test' }).completions.create(ask('Hi')),
    ],
    ['a video from a proxy', () => proxy.videos.create({ model: 'm', prompt: 'A cat' })],
    ['a run of an assistant at a proxy', () => proxy.beta.threads.createAndRun({ assistant_id: 'a' })],
    ['a variation of an image at a proxy', () => proxy.images.createVariation({ image: new File(['a'], 'a.png') })],
    ['fine-tuning at a proxy', () => proxy.fineTuning.jobs.create({ model: 'm', training_file: 'f' })],
    ["Gemini's cache at a proxy", () => geminiProxy.caches.create({ model: 'm', config: { contents: 'Hi' } })],
    [
      'a plain call for a completion',
      async () =>
        Promise.reject(
          new Error(
            await (await fetch('https://llm.example.test/v1/completions', post({ model: 'm', prompt: 'Hi' }))).text(),
          ),
        ),
    ],
  ])('an unknown endpoint, such as %s, is an error that fails the test', async (_, call) => {
    AiFake.fake()
    await expect(call()).rejects.toThrow('Unknown endpoint')
    await expect(endTest()).rejects.toThrow('Unknown endpoint')
    expect(sent()).toEqual([])
  })

  test.each([
    ['/v1/chat/completions', { method: 'POST', body: gzipSync(JSON.stringify(ask('Hi'))) }],
    [
      '/v1/messages',
      { method: 'POST', headers: { 'content-encoding': 'gzip' }, body: gzipSync(JSON.stringify(ask('Hi'))) },
    ],
    ['/v1/responses/compact', post({ model: 'm', input: 'Hi' })],
    ['/v1/messages/batches', { ...post({ requests: [] }), headers: { 'anthropic-version': '2023-06-01' } }],
    ['/v1beta/interactions', { ...post({ model: 'm', input: 'Hi' }), headers: { 'x-goog-api-key': 'k' } }],
    ['/cohere/v2/chat/?a=1', post(ask('Hi'))],
    ['/v1/chat', post({ model: 'm', message: 'Hi' })],
    ['/v2/embed', post({ model: 'm', texts: ['Hi'] })],
    ['/v1/complete', post({ model: 'm', prompt: 'Hi' })],
    ['/v1/agents/completions', post({ agent_id: 'a', messages: [] })],
    ['/v1/interactions', post({ agent: 'a', input: 'Hi' })],
    ['/v1/ocr', post({ model: 'm', document: {} })],
    ['/v1/threads/t/runs', post({ assistant_id: 'a' })],
    ['/openai/deployments/d/completions?api-version=1', post({ prompt: 'Hi' })],
    ['/v1/projects/p/locations/l/publishers/google/models/imagen:predict', post({ instances: [] })],
    ['/completion', post({ prompt: 'Hi', n_predict: 9 })],
    ['/accounts/a/ai/run/@cf/meta/llama', post({ prompt: 'Hi' })],
    ['/v1/predictions', post({ version: 'a', input: {} })],
    ['/v1/deployments/me/llama/predictions', post({ input: {} })],
    ['/v1/text-to-speech/voice', post({ model_id: 'm', text: 'Hi' })],
    [`/v1/text-to-speech/${'V1'.repeat(10)}`, post({ text: 'Hi' })],
    ['/v1/completions', post(ask('Hi'))],
    ['/v1/rerank', post({ model: 'm', query: 'Hi', texts: [] })],
    ['/v1/audio/transcriptions', post({ model: 'm', url: 'a.wav' })],
    ['/endpoints/llama/invocations', post({ messages: [] })],
    ['/serving-endpoints/llama/invocations', post({ messages: [] })],
    ['/v1/completions', post({ prompt: 'Hi' })],
    ['/upload/v1beta/files', post({ file: {} })],
    ['/retrieveAndGenerate', { ...post({ input: {} }), headers: { 'user-agent': 'api/bedrock-agent-runtime#3.1' } }],
    ['/generate', post({ inputs: 'Hi', parameters: {} })],
    ['/v1/prompts/p/completions', post({ variables: {} })],
    ['/v4/ai/image-model', { ...post({ prompt: 'Hi' }), headers: { 'user-agent': 'ai-sdk-provider-utils/5.0.1' } }],
    ['/embed', { ...post({ inputs: ['Hi'] }), headers: { 'user-agent': '@huggingface/inference/4.1.0' } }],
    ['/v1/summarize', { ...post({ text: 'Hi' }), headers: { 'user-agent': 'cohere-ai/8.1.0' } }],
  ])('a plain call to %s at a proxy is not sent', async (path, init) => {
    const fake = AiFake.fake()
    await fetch(`https://llm.example.test${path}`, init)
    expect([fake.claimStrays().length, sent()]).toEqual([1, []])
  })

  test.each([
    ['https://shop.example.test/orders', { headers: { 'not a name': 'a' } }],
    ['https://shop.example.test/orders', undefined],
    ['https://shop.example.test/v1/messages', post({ to: 'Ann', messages: ['Hello'] })],
    ['https://shop.example.test/survey/responses', post({ input: 'Fine' })],
    ['https://shop.example.test/v1/files', undefined],
    ['https://shop.example.test/chat/completions', { method: 'POST', body: 'not JSON' }],
    ['https://api.openai.com.example.test/v1/models', undefined],
    ['https://shop.example.test/v1/tasks/completions', post({ model: 'Estate' })],
    ['https://shop.example.test/reports/generate', post({ inputs: [], parameters: {} })],
    ['https://shop.example.test/api/prompts/7/completions', post({ variables: {} })],
    ['https://shop.example.test/v1/text-to-speech/jobs', post({ text: 'Hi' })],
    ['https://shop.example.test/cars/models/7', post({ model: 'Estate' })],
    ['https://shop.example.test/api/chat', post({ ...ask('Hi'), id: 'chat-1', trigger: 'submit-message' })],
    ['https://shop.example.test/api/chat', post({ messages: ask('Hi').messages })],
    ['https://shop.example.test/api/v2/chat', post(ask('Hi'))],
    ['https://shop.example.test/v1/chat', post(ask('Hi'))],
    ['https://shop.example.test/v2/chat', post({ messages: ask('Hi').messages })],
    ['https://shop.example.test/api/v1/generate', post({ model: 'm', prompt: 'Hi' })],
    ['https://shop.example.test/v1/videos', post({ title: 'A cat' })],
    ['https://shop.example.test/realtime?model=Estate', undefined],
    ['https://shop.example.test/api/tags', undefined],
    ['https://shop.example.test/v1/models', undefined],
    ['https://shop.example.test/v1/models/spam:predict', post({ instances: [{ content: 'Hi' }] })],
    ['/relative/messages', undefined],
  ])('%s passes through untouched', async (url, init) => {
    AiFake.fake()
    expect(await (await fetch(url, init)).text()).toBe('from the network')
    expect(sent()).toHaveLength(1)
    expect(sent()[0][0]).toBe(url)
    expect(sent()[0][1]).toBe(init)
  })

  test('a request that passes through keeps its body', async () => {
    AiFake.fake()
    network.mockImplementation(async (input, init) => new Response(await new Request(input, init).text()))
    const url = 'https://shop.example.test/messages'
    const streamed = { method: 'POST', body: new Response('b').body, duplex: 'half' }
    expect(await (await fetch(new Request(url, { method: 'POST', body: 'a' }))).text()).toBe('a')
    expect(await (await fetch(url, streamed)).text()).toBe('b')
  })

  test('a request that passes through keeps headers that can be read only once', async () => {
    AiFake.fake()
    await fetch('https://shop.example.test', { headers: new Headers({ a: '1' }).entries() })
    expect([...sent()[0][1].headers]).toEqual([['a', '1']])
  })

  test('realFetch goes past it, even through a stub that calls the original', async () => {
    const fake = AiFake.fake()
    const original = fetch
    vi.stubGlobal(
      'fetch',
      vi.fn(async (...args) => original(...(await Promise.resolve(args)))),
    )
    expect(await (await realFetch(CHAT, post(ask('Hi')))).text()).toBe('from the network')
    expect(fetch).toHaveBeenCalledOnce()
    fake.assertNothingPrompted()
  })

  test('calls that the test did not await still reach it, and their strays count', async () => {
    const fake = AiFake.fake().preventStrayPrompts()
    fake.respondWithSequence([{ text: 'One' }, { text: 'Two' }])
    const agent = say(proxy)
      .then(() => say(proxy))
      .then(() => say(proxy))
      .catch(() => 'Sorry')
    await expect(endTest()).rejects.toThrow('Stray prompt')
    expect([await agent, fake.getCalls().length, sent()]).toEqual(['Sorry', 3, []])
  })

  test('failures show no secrets', async () => {
    vi.stubEnv('SHOP_TOKEN', 'from-the-environment')
    onTestFinished(() => void vi.unstubAllEnvs())
    const fake = AiFake.fake().preventStrayPrompts()
    await openai.chat.completions.create(ask('Use from-the-environment')).catch(() => {})
    expect(fake.claimStrays()[0].message).toContain('"Use [redacted]"')
    expect(() => fake.assertNothingPrompted()).toThrow('"Use [redacted]"')
  })

  test('the latest fake wins, until it is restored', async () => {
    AiFake.fake().respondWith('First')
    const second = AiFake.fake()
    second.respondWith('Second')
    expect(await say()).toBe('Second')
    second.restore()
    second.restore()
    expect([await say(), second.getCalls().length]).toEqual(['First', 1])
  })
})

describe('beside other mocks', () => {
  test('an earlier stub keeps the other requests, stays a mock, and is put back', async () => {
    const stub = vi.fn(async () => new Response('stub'))
    vi.stubGlobal('fetch', stub)
    const fake = AiFake.fake()
    expect([await say(), await say(new OpenAI())]).toEqual(['fake response', 'fake response'])
    expect(await (await fetch('https://shop.example.test')).text()).toBe('stub')
    expect(fetch).toHaveBeenCalledOnce()
    fake.restore()
    expect(fetch).toBe(stub)
  })

  test('a later stub is left in place', async () => {
    const fake = AiFake.fake()
    const stub = vi.fn(async () => new Response('stub'))
    vi.stubGlobal('fetch', stub)
    expect(await say()).toBe('fake response')
    fake.restore()
    expect(fetch).toBe(stub)
  })

  test('coverFetch puts the fake back in front of a later stub', async () => {
    AiFake.fake()
    vi.stubGlobal('fetch', vi.fn())
    coverFetch()
    expect(await say(new OpenAI())).toBe('fake response')
  })
})

describe('placeholder keys', () => {
  test("reach SDKs, and the user's own code only while a fake is installed", () => {
    expect(isPlaceholderKey(openai.apiKey)).toBe(true)
    expect(process.env.OPENAI_API_KEY).toBeUndefined()
    AiFake.fake()
    expect(isPlaceholderKey(process.env.OPENAI_API_KEY)).toBe(true)
  })

  test('give way to a real key, and to dotenv', () => {
    AiFake.fake()
    onTestFinished(() => void Reflect.deleteProperty(process.env, 'OPENAI_API_KEY'))
    expect(Object.hasOwn(process.env, 'OPENAI_API_KEY')).toBe(false)
    process.env.OPENAI_API_KEY = 'mine'
    expect(new OpenAI().apiKey).toBe('mine')
  })

  test('do not reach child processes', () => {
    AiFake.fake()
    expect(String(execFileSync(process.execPath, ['-p', 'process.env.ANTHROPIC_API_KEY']))).toBe('undefined\n')
  })

  test('are never sent, with no fake or past one', async () => {
    await expect(say()).rejects.toThrow(/401.*no API key is set/)
    await expect(anthropic.models.list()).rejects.toThrow('no API key is set')
    expect((await realFetch(`https://llm.example.test/?key=${openai.apiKey}`)).status).toBe(401)
    expect((await fetch('https://localhost.example.test', { headers: { key: openai.apiKey } })).status).toBe(401)
    expect(sent()).toEqual([])
  })

  test('are left out of a request to a local server', async () => {
    await fetch('http://127.0.0.1:1/v1/models', { headers: { authorization: `Bearer ${openai.apiKey}`, accept: 'a' } })
    expect(sent()[0][1].headers).toEqual([['accept', 'a']])
  })
})
