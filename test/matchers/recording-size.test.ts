// A recording grows with its length, whatever the shape of its requests and answers.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { sha256 } from '../../src/core/hash.js'
import { foldEvents, unfoldEvents } from '../../src/fake/record/folding.js'
import { stretchesOf } from '../../src/fake/record/stretches.js'
import { streamed } from '../e2e/support/judge-server.js'
import { chat, PINS, post, withApp } from './support/app.js'
import { AiFake } from './support/harness.js'
import { CI, range } from './support/judges.js'

const TURNS = 40
const textOf = (seed) =>
  range(100)
    .map((n) => sha256(seed + n).slice(0, 9))
    .join(' ')
    .padEnd(1000)

/** The bytes of the file for each turn of 2 kB, after a check that it replays. */
async function bytesPerTurn(reply, turn) {
  const { project, server, live } = await withApp(() => 'Fine')
  server.reply = (_, { body }) => reply(textOf(`Answer ${server.calls.length}`), body)
  const heard = []
  const talk = async () => {
    AiFake.record()
    const said = []
    for (const n of range(TURNS)) said.push(textOf(`Question ${n}`), await turn([...said, textOf(`Question ${n}`)]))
    heard.push(said)
  }
  await live.pass(talk)
  await project.pass(talk, CI)
  expect(heard[1]).toEqual(heard[0])
  return project.read(PINS).length / TURNS
}

test('a stream is pinned as its text', async () => {
  const turn = async (said) => {
    const messages = said.map((content) => ({ role: 'user', content }))
    const body = JSON.stringify({ model: 'app', stream: true, messages })
    const url = `${process.env.OPENAI_BASE_URL ?? 'http://127.0.0.1:9/v1'}/chat/completions`
    const stream = await (await fetch(url, { method: 'POST', body })).text()
    const pieces = Array.from(stream.matchAll(/"content":"(.*?)"/g), ([, piece]) => piece)
    expect(pieces).toHaveLength(250)
    return pieces.join('')
  }
  expect(await bytesPerTurn(streamed, turn)).toBeLessThan(5000)
})

test('the tools that each answer repeats are pinned once', async () => {
  const tools = range(10).map((n) => ({ type: 'function', name: `tool${n}`, parameters: range(200) }))
  const reply = (text, body) => ({ body: { output: [text], tools: body.tools } })
  const turn = async (said) => {
    const answer = await post('/responses', { input: said.map((content) => ({ content })), tools })
    expect(answer.tools).toEqual(tools)
    return answer.output[0]
  }
  expect(await bytesPerTurn(reply, turn)).toBeLessThan(5000)
})

test.each([
  ['lines', (said) => said.join('\n')],
  ['JSON', JSON.stringify],
  ['JSON after the question', (said) => `${'?'.repeat((said.length * 37) % 200)}${JSON.stringify(said)}`],
  ['its latest turns', (said) => JSON.stringify(said.slice(-21))],
  ['blocks', (said) => ({ role: 'user', content: said.map((text) => ({ type: 'text', text })) })],
])('a transcript that one message holds as %s is pinned once', async (_, write) => {
  const reply = (content) => ({ body: { choices: [{ message: { content } }] } })
  expect(await bytesPerTurn(reply, (said) => chat(write(said)))).toBeLessThan(7000)
})

test.each(['prompt', 'inputs'])('a conversation under %s is pinned once', async (field) => {
  const turn = async (said) => (await post('/ask', { [field]: said.map((content) => ({ content })) })).text
  expect(await bytesPerTurn((text) => ({ body: { text } }), turn)).toBeLessThan(5000)
})

test("Ollama's tokens of a conversation are pinned once", async () => {
  const reply = (_, { context }) => ({ body: { context: range(context.length + 500) } })
  const turn = async ({ length }) => {
    const { context } = await post('/ask', { context: range((length - 1) * 250) })
    expect(context).toEqual(range((length + 1) * 250))
    return ''
  }
  expect(await bytesPerTurn(reply, turn)).toBeLessThan(7000)
})

test('the stretches of any text make up that text', async () => {
  const piece = fc.tuple(fc.string({ unit: 'binary' }), fc.nat(400)).map(([text, times]) => text.repeat(times))
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => stretchesOf(pieces.join('')).join('') === pieces.join('')),
    { seed: 1, numRuns: 100 },
  )
})

test('a miss shows what changed in a long text', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const lines = range(300).map((n) => `Rule ${n}: be kind to 🦊.`)
  const asks = (rules) => () => (AiFake.record(), chat(rules.join('\n')))
  await live.pass(asks(lines))
  const { message } = (await project.run(asks(lines.with(200, 'Be brief.')), CI)).tests.t.errors.at(-1)
  expect(message).toContain('Be brief.')
  expect(message).not.toMatch(/@[\da-f]{12}/)
})

test('a folded stream unfolds to the events that it was', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom('?', '', '1 2', '"total_tokens":1,'),
  )
  const event = fc.oneof(
    fc.tuple(text, fc.nat(1)).map(([content, index]) => ({ data: { choices: [{ index, delta: { content } }] } })),
    fc.tuple(text, text).map(([content, reasoning]) => ({ data: { delta: { content, reasoning } } })),
    text.map((delta) => ({ event: 'delta', data: { type: 'delta', delta } })),
    fc
      .tuple(text, fc.nat(3), fc.nat(3))
      .map(([response, a, b]) => ({ data: { response, usage: { total_tokens: a, tokenCount: b } } })),
    text.map((delta) => ({ data: [{ text: delta }] })),
    fc.constantFrom({ data: '[DONE]' }, { event: 'ping', data: {} }),
  )
  await fc.assert(
    fc.property(fc.array(event, { size: 'large' }), (drawn) => {
      const events = drawn.map((one, at) =>
        one.event ? { ...one, data: { ...(one.data as object), sequence_number: at } } : one,
      )
      const stored = JSON.parse(JSON.stringify(foldEvents(events)))
      expect(JSON.stringify(unfoldEvents(stored))).toBe(JSON.stringify(events))
    }),
    { seed: 1, numRuns: 100 },
  )
})
