import { createOpenAI } from '@ai-sdk/openai'
import * as ai from 'ai'
import OpenAI, { toFile } from 'openai'
import { afterEach, expect, test } from 'vitest'
import { AiFake } from '../../src/fake/index.js'
import { openai } from './support/clients.js'
import { collect, sent } from './support/harness.js'

const provider = createOpenAI()
const bytes = Buffer.from([0, 255, 13, 10, 128])
const vectors = [
  [0.5, -1],
  [0.25, 2],
]

afterEach(() => expect(sent()).toEqual([]))

test.each([undefined, 'float'] as const)('embeddings, with encoding_format %s', async (encoding_format) => {
  const fake = AiFake.fake()
  fake.respondWithEmbedding(vectors)
  const { data } = await openai.embeddings.create({ model: 'e', input: ['a', 'b'], encoding_format })
  expect(data.map(({ embedding }) => embedding)).toEqual(vectors)
  expect(fake.getEmbedCalls()).toEqual([{ model: 'e', input: ['a', 'b'] }])
})

test('images, generated and edited', async () => {
  const fake = AiFake.fake()
  fake.respondWithImage('QUJD')
  const { data } = await openai.images.generate({ prompt: 'A cat', n: 2, size: '1024x1024' })
  expect(data).toEqual([{ b64_json: 'QUJD' }, { b64_json: 'QUJD' }])
  await openai.images.edit({ prompt: 'Add a hat', n: 1, image: await toFile(bytes, 'cat.png') })
  expect(fake.getImageCalls()).toEqual([
    { prompt: 'A cat', n: 2, size: '1024x1024' },
    { prompt: 'Add a hat', n: 1 },
  ])
})

test('speech', async () => {
  const fake = AiFake.fake()
  fake.respondWithAudio(bytes)
  const response = await openai.audio.speech.create({ model: 't', input: 'Hi', voice: 'alloy', response_format: 'wav' })
  expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes)
  expect(fake.getTtsCalls()).toEqual([{ model: 't', text: 'Hi', voice: 'alloy', format: 'wav' }])
})

test('transcription, as JSON, text and a stream', async () => {
  const fake = AiFake.fake()
  fake.respondWithTranscription('Good day')
  const request = { model: 'w', language: 'en', file: await toFile(bytes, 'a.mp3') }
  expect(await openai.audio.transcriptions.create(request)).toEqual({ text: 'Good day' })
  expect(await openai.audio.transcriptions.create({ ...request, response_format: 'text' })).toBe('Good day')
  const events = await collect(await openai.audio.transcriptions.create({ ...request, stream: true }))
  expect(events).toMatchObject([{ delta: 'Good ' }, { delta: 'day' }, { text: 'Good day' }])
  expect(fake.getSttCalls()[0]).toEqual({ model: 'w', language: 'en', audio: bytes })
})

test('files, from upload to deletion', async () => {
  const fake = AiFake.fake()
  const streamed = new Response(bytes).body
  const file = await openai.files.create({ file: await toFile(bytes, 'policy.pdf'), purpose: 'assistants' })
  const other = await openai.files.create({ file: OpenAI.toStreamingFile(streamed, 'b.pdf'), purpose: 'assistants' })
  expect(file).toMatchObject({ id: 'fake-file-id', filename: 'policy.pdf', bytes: 5, purpose: 'assistants' })
  expect(await collect(openai.files.list())).toEqual([file, other])
  expect(Buffer.from(await (await openai.files.content(other.id)).arrayBuffer())).toEqual(bytes)
  expect(await openai.files.delete(file.id)).toMatchObject({ deleted: true })
  await expect(openai.files.retrieve(file.id)).rejects.toBeInstanceOf(OpenAI.NotFoundError)
  fake.assertFileUploaded((path) => path === 'policy.pdf')
  expect(
    fake
      .getFileCalls()
      .map(({ method }) => method)
      .join(),
  ).toBe('upload,upload,list,content,delete,retrieve')
})

test('file search, hosted and direct', async () => {
  const fake = AiFake.fake()
  const hits = [{ text: 'Reviewed yearly.', source: 'policy.pdf', score: 0.92 }]
  const request = { model: 'm', input: 'When?', tools: [{ type: 'file_search' as const, vector_store_ids: ['vs'] }] }
  for (const send of [() => openai.responses.create(request), () => openai.responses.stream(request).finalResponse()]) {
    fake.respondWithFileSearchResults({ hits })
    expect(await send()).toMatchObject({
      output_text: '(0.92) Reviewed yearly. — policy.pdf',
      output: [{ type: 'file_search_call', results: [{ filename: 'policy.pdf', score: 0.92 }] }, { type: 'message' }],
    })
  }
  const { data } = await openai.vectorStores.search('vs', { query: 'When?' })
  expect(data).toMatchObject([{ filename: 'policy.pdf', content: [{ text: 'Reviewed yearly.' }] }])
  expect(fake.getCalls()[0].tools).toEqual([{ name: 'file_search' }])
})

test('rerank', async () => {
  const fake = AiFake.fake()
  fake.respondWithRanking([{ index: 1, relevanceScore: 0.9, document: 'b' }])
  const body = JSON.stringify({ model: 'r', query: 'q', documents: ['a', { text: 'b' }], top_n: 1 })
  const response = await fetch('https://api.cohere.com/v2/rerank', { method: 'POST', body })
  expect(await response.json()).toMatchObject({ results: [{ index: 1, relevance_score: 0.9 }] })
  expect(fake.getRerankCalls()).toEqual([{ model: 'r', query: 'q', documents: ['a', 'b'], topK: 1 }])
})

test('every modality through the AI SDK', async () => {
  AiFake.fake()
  const { embedding } = await ai.embed({ model: provider.embedding('e'), value: 'a' })
  const { image } = await ai.generateImage({ model: provider.image('gpt-image-1'), prompt: 'A cat' })
  const { audio } = await ai.generateSpeech({ model: provider.speech('tts-1'), text: 'Hi' })
  const { text } = await ai.transcribe({ model: provider.transcription('whisper-1'), audio: bytes })
  expect(embedding).toEqual([0.1, 0.2, 0.3])
  expect([atob(image.base64), atob(audio.base64), text]).toEqual(['fake-image', 'fake-audio', 'fake transcription'])
})
