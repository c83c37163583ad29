import { expect, test } from 'vitest'
import { AiFake } from '../../src/fake/index.js'
import { ask, endTest } from './support/harness.js'

test('predicates see the system prompt, later turns, tool calls and results', async () => {
  const fake = new AiFake()
  await fake.provider.generate({
    model: 'm',
    messages: [
      { role: 'system', content: 'Rules' },
      { role: 'user', content: 'First' },
      { role: 'assistant', content: '', toolCalls: [{ id: '1', name: 'find', arguments: { q: 'a' } }] },
      { role: 'tool', content: 'Secret', toolCallId: '1' },
      { role: 'user', content: 'Second' },
    ],
  })
  fake.assertPrompted((input, { model }) => model === 'm' && input === 'Rules\nFirst\nfind({"q":"a"})\nSecret\nSecond')
  fake.assertNotPrompted((input) => input.includes('Password'))
  expect(() => fake.assertPrompted((input) => !input.includes('Secret'))).toThrow('but got 1 prompt:\n  "Rules')
  expect(() => fake.assertNotPrompted((input) => input.includes('Secret'))).toThrow('Expected no prompt matching')
})

test('neither the app nor the test can rewrite history or the script', async () => {
  const fake = new AiFake()
  const step = { toolCalls: [{ name: 'find', arguments: { q: ['a'] } }] }
  fake.respondWhen(() => true, step)
  step.toolCalls[0].arguments.q.push('b')
  const request = ask('Hi')
  const first = await fake.provider.generate(request)
  first.toolCalls[0].arguments.q.push('c')
  request.messages[0].content = 'Changed'
  fake.getCalls()[0].messages.pop()
  expect(fake.getCalls()).toStrictEqual([ask('Hi')])
  expect((await fake.provider.generate(request)).toolCalls[0].arguments).toEqual({ q: ['a'] })
})

const audio = Buffer.from('abc')
const ranked = [{ index: 1, relevanceScore: 0.9, document: 'b' }]
const stored = { id: 'f1', filename: 'x.pdf', bytes: 9 }

test.each([
  {
    method: 'generateImage',
    request: { prompt: 'A cat' },
    usual: { images: [{ base64: btoa('fake-image') }] },
    script: ['respondWithImage', 'QUJD', { images: [{ base64: 'QUJD' }] }],
    history: ['assertImageGenerated', 'getImageCalls', 'A cat'],
  },
  {
    method: 'generateSpeech',
    request: { text: 'Hi' },
    usual: { audio: Buffer.from('fake-audio') },
    script: ['respondWithAudio', audio, { audio }],
    history: ['assertAudioGenerated', 'getTtsCalls', 'Hi'],
  },
  {
    method: 'transcribe',
    request: { audio },
    usual: { text: 'fake transcription' },
    script: ['respondWithTranscription', 'Hi', { text: 'Hi' }],
    history: ['assertTranscribed', 'getSttCalls', { audio }],
  },
  {
    method: 'embed',
    request: { model: 'e', input: ['a', 'b'] },
    usual: { embeddings: Array(2).fill([0.1, 0.2, 0.3]) },
    script: ['respondWithEmbedding', [[1], [2]], { embeddings: [[1], [2]] }],
    history: ['assertEmbedded', 'getEmbedCalls', ['a', 'b']],
  },
  {
    method: 'rerank',
    request: { query: 'q', documents: ['a', 'b'], topK: 1 },
    usual: { results: [{ index: 0, document: 'a' }] },
    script: ['respondWithRanking', ranked, { results: ranked }],
    history: ['assertReranked', 'getRerankCalls', { query: 'q', documents: ['a', 'b'], topK: 1 }],
  },
])('$method', async ({ method, request, usual, script: [respond, value, scripted], history: [assert, get, seen] }) => {
  const fake = new AiFake()
  expect(() => fake[assert]()).toThrow('but got none')
  expect(await fake.provider[method](request)).toMatchObject(usual)
  fake[respond](value)
  expect(await fake.provider[method](request)).toMatchObject(scripted)
  expect(fake[get]()).toEqual([request, request])
  fake[assert]((given) => (expect(given).toEqual(seen), true))
  expect(() => fake[assert](() => false)).toThrow('but got 2')
  expect(() => fake[assert](async () => true)).toThrow('must be synchronous')
  fake.assertNothingPrompted()
})

test('uploads', async () => {
  const fake = new AiFake()
  await fake.provider.files.list()
  expect(() => fake.assertFileUploaded()).toThrow('but got none')
  const args = { filePath: 'docs/a.pdf', purpose: 'assistants' }
  expect(await fake.provider.files.upload(args)).toEqual({
    id: 'fake-file-id',
    filename: 'a.pdf',
    bytes: 0,
    purpose: 'assistants',
  })
  fake.respondWithFileUpload(stored)
  expect(await fake.provider.files.upload(args)).toEqual(stored)
  fake.assertFileUploaded((path) => path === 'docs/a.pdf')
  expect(fake.getFileCalls()[1]).toEqual({ method: 'upload', args })
})

test.each([
  [{ hits: [{ text: 'A', source: 'a.pdf', score: 0.92 }, { text: 'B' }] }, '(0.92) A — a.pdf\nB'],
  [{ hits: [] }, 'No relevant documents found.'],
  [{ text: 'Exact', hits: [{ text: 'A' }] }, 'Exact'],
])('file search %j', async (results, text) => {
  const fake = new AiFake().preventStrayPrompts()
  const usage = { promptTokens: 1, completionTokens: 2, totalTokens: 3 }
  fake.respondWithFileSearchResults({ ...results, usage })
  expect(await fake.provider.generate(ask('Hi'))).toMatchObject({ text, usage })
})

test('an async predicate is refused, even where the app swallows the error', async () => {
  const fake = new AiFake()
  fake.respondWhen(async () => false, 'A')
  await fake.provider.generate(ask('Hi')).catch(() => {})
  expect(() => fake.assertPrompted(async () => false)).toThrow('must be synchronous')
  await expect(endTest()).rejects.toThrow('must be synchronous')
})
