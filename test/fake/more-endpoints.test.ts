import './support/harness.js'
import Anthropic from '@anthropic-ai/sdk'
import { GoogleGenAI } from '@google/genai'
import { ChatAnthropic } from '@langchain/anthropic'
import { ChatOpenAI } from '@langchain/openai'
import { Mistral } from '@mistralai/mistralai'
import * as ai from 'ai'
import { Ollama } from 'ollama'
import { createOllama } from 'ollama-ai-provider-v2'
import OpenAI from 'openai'
import { afterEach, describe, expect, test } from 'vitest'
import { z } from 'zod'
import { AiFake } from '../../src/fake/index.js'
import { ask, collect, nativeFetch, sent } from './support/harness.js'
import { loopback } from './support/loopback.js'

const server = await loopback()
const baseURL = server.url
const openai = new OpenAI({ baseURL })
const anthropic = new Anthropic({ baseURL })
const google = new GoogleGenAI({ httpOptions: { baseUrl: baseURL } })
const vertex = new GoogleGenAI({ vertexai: true, apiKey: 'k', httpOptions: { baseUrl: baseURL } })
const mistral = new Mistral({ serverURL: baseURL })
const ollama = new Ollama({ host: baseURL })
const aiOllama = createOllama({ baseURL: `${baseURL}/api` })
const gateway = ai.createGateway({ baseURL: `${baseURL}/v4/ai` })

afterEach(() => expect([sent(), server.seen]).toEqual([[], []]))

describe('embeddings', () => {
  const input = ['a', 'b']
  const model = 'text-embedding-x'
  const gemini = (client) => async () =>
    (await client.models.embedContent({ model, contents: input })).embeddings.map(({ values }) => values)

  test.each<[string, () => Promise<unknown>]>([
    ['Gemini', gemini(google)],
    ['Vertex AI', gemini(vertex)],
    ['Mistral', async () => (await mistral.embeddings.create({ model, inputs: input })).data.map((at) => at.embedding)],
    ['Ollama', async () => (await ollama.embed({ model, input })).embeddings],
    [
      'Ollama through the AI SDK',
      async () => (await ai.embedMany({ model: aiOllama.embedding(model), values: input })).embeddings,
    ],
    [
      'the gateway',
      async () => (await ai.embedMany({ model: gateway.embeddingModel(model), values: input })).embeddings,
    ],
  ])('of %s', async (_, embed) => {
    const fake = AiFake.fake()
    fake.respondWithEmbedding([[1], [2]])
    expect([await embed(), fake.getEmbedCalls()]).toEqual([[[1], [2]], [{ model, input }]])
  })

  test('of Azure AI Inference, which needs no model', async () => {
    AiFake.fake().respondWithEmbedding([[1]])
    const response = await fetch(`${baseURL}/models/embeddings`, { method: 'POST', body: '{"input":["a"]}' })
    expect((await response.json()).data).toMatchObject([{ embedding: [1] }])
  })

  test('of one text', async () => {
    const fake = AiFake.fake()
    fake.respondWithEmbedding([[1]])
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google')
    const single = await ai.embed({ model: createGoogleGenerativeAI({ baseURL }).embeddingModel(model), value: 'a' })
    expect([single.embedding, (await ollama.embeddings({ model, prompt: 'a' })).embedding]).toEqual([[1], [1]])
    expect(fake.getEmbedCalls()).toEqual(Array(2).fill({ model, input: 'a' }))
  })
})

test('each client can list models, and finds the one that it asks for', async () => {
  AiFake.fake().preventStrayPrompts()
  expect([
    ...(await collect(openai.models.list())).map(({ id }) => id),
    ...(await collect(anthropic.models.list())).map(({ display_name }) => display_name),
    ...(await collect(await google.models.list())).map(({ displayName }) => displayName),
    ...(await mistral.models.list()).data.map(({ id }) => id),
    ...(await ollama.list()).models.map(({ name }) => name),
    ...(await gateway.getAvailableModels()).models.map(({ id }) => id),
  ]).toEqual(Array(6).fill('fake-model'))
  expect([
    (await openai.models.retrieve('ft:a:b')).id,
    (await anthropic.models.retrieve('a')).id,
    (await google.models.get({ model: 'a' })).name,
  ]).toEqual(['ft:a:b', 'a', 'models/a'])
})

test('a token count grows with the prompt, and takes no step', async () => {
  const fake = AiFake.fake().preventStrayPrompts()
  const counts = async (text) => [
    (await anthropic.messages.countTokens(ask(text))).input_tokens,
    (await google.models.countTokens({ model: 'm', contents: text })).totalTokens,
  ]
  expect(await counts('Hi' + 'four'.repeat(100))).toEqual((await counts('Hi')).map((count) => count + 100))
  fake.assertNothingPrompted()
})

test('a moderation flags nothing, or what the script says', async () => {
  const fake = AiFake.fake()
  const clean = { flagged: false, categories: { hate: false } }
  expect((await openai.moderations.create({ input: ['a', 'b'] })).results).toMatchObject([clean, clean])
  fake.respondWithModeration(['violence'])
  const flagged = { categories: { hate: false, violence: true } }
  expect((await openai.moderations.create({ input: 'a' })).results).toMatchObject([{ flagged: true, ...flagged }])
  expect((await mistral.classifiers.moderate({ model: 'm', inputs: 'a' })).results).toMatchObject([flagged])
})

test("Mistral's client chats", async () => {
  AiFake.fake().respondWith('One two')
  expect((await mistral.chat.complete(ask('Hi'))).choices[0].message.content).toBe('One two')
  const events = await collect(await mistral.chat.stream(ask('Hi')))
  expect(events.map(({ data }) => (data.choices[0].delta.content as string) ?? '').join('')).toBe('One two')
})

test("Mistral's client streams a tool call, and transcribes", async () => {
  AiFake.fake().respondWithSequence([{ toolCalls: [{ name: 'order', arguments: { id: 7 } }] }])
  const events = await collect(await mistral.chat.stream(ask('Hi')))
  expect(events.flatMap(({ data }) => data.choices[0].delta.toolCalls ?? [])).toMatchObject([
    { function: { name: 'order', arguments: '{"id":7}' } },
  ])
  const file = { fileName: 'a.wav', content: new Uint8Array(4) }
  expect(await mistral.audio.transcriptions.complete({ model: 'm', file })).toMatchObject({ model: 'm' })
})

test('a call to Ollama is answered though it has settings that Ollama ignores', async () => {
  AiFake.fake().respondWith('Sunny')
  const tools = { weather: ai.tool({ inputSchema: z.object({ city: z.string() }) }) }
  const settings = { temperature: 0.2, topP: 0.5, maxOutputTokens: 9, tools }
  expect((await ai.generateText({ model: aiOllama('m'), prompt: 'Hi', ...settings })).text).toBe('Sunny')

  const body = JSON.stringify({ ...ask('Hi'), temperature: 0, max_tokens: 9, stream: false })
  const response = await fetch(`${baseURL}/api/chat`, { method: 'POST', body })
  expect((await response.json()).message.content).toBe('Sunny')
})

test("Ollama's client generates, with thinking and a format", async () => {
  const fake = AiFake.fake()
  fake.respondWhen(() => true, { reasoning: 'Let me see.', json: { a: 1 } })
  const body = { model: 'm', system: 'Be brief.', prompt: 'Hi', format: 'json' }
  expect(await ollama.generate(body)).toMatchObject({ response: '{"a":1}', thinking: 'Let me see.', done: true })
  const parts = await collect(await ollama.generate({ ...body, stream: true }))
  const joined = (field) => parts.map((part) => part[field] ?? '').join('')
  expect([joined('thinking'), joined('response')]).toEqual(['Let me see.', '{"a":1}'])
  const messages = [
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Hi' },
  ]
  expect(fake.getCalls()[0]).toEqual({ model: 'm', messages, responseSchema: {} })
})

describe("LangChain's withStructuredOutput", () => {
  const chatOpenAI = (more) => new ChatOpenAI({ model: 'm', configuration: { baseURL }, maxRetries: 0, ...more })
  const claude = () => new ChatAnthropic({ model: 'claude-sonnet-4-5', anthropicApiUrl: baseURL, maxRetries: 0 })

  describe.each([
    ['OpenAI chat', () => chatOpenAI({})],
    ['OpenAI responses', () => chatOpenAI({ useResponsesApi: true })],
    ['Anthropic', claude],
  ])('on %s', (api, model) => {
    test.each([undefined, 'functionCalling', 'jsonSchema'])('takes a json step by method %s', async (method) => {
      AiFake.fake().respondWhen(() => true, { json: { city: 'Oslo' } })
      const chain = model().withStructuredOutput(z.object({ city: z.string() }), { method })
      expect(await chain.invoke('Hi')).toEqual({ city: 'Oslo' })
      // LangChain's own parser refuses the chunks that it makes of any such stream.
      if (api === 'OpenAI responses' && method === 'functionCalling') return
      expect((await collect(await chain.stream('Hi'))).at(-1)).toEqual({ city: 'Oslo' })
    })
  })
})

test("listen() takes any client's list of models, and Claude Code's check of its connection", async () => {
  const { url } = await AiFake.fake().listen()
  expect((await nativeFetch(`${url}/api/hello`, { method: 'HEAD' })).status).toBe(200)
  expect((await (await nativeFetch(`${url}/v1/models`)).json()).data).toHaveLength(1)
})
