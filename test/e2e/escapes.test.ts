import { describe, expect, test } from 'vitest'
import { loopback } from '../fake/support/loopback.js'
import { offline } from '../fake/support/offline.js'
import { createProject, RUNNERS } from './support/project.js'

const server = await loopback()
const http2Server = await loopback({ http2: true })
const seen = () => [...server.seen, ...http2Server.seen]

const app = `
import axios from 'axios'
import nodeFetch from 'node-fetch-2'
import { Agent, Pool, request, setGlobalDispatcher } from 'undici'
setGlobalDispatcher(new Agent({ factory: (origin) => new Pool(origin).compose((send) => (options, handler) => send({ ...options, path: options.path + '?own' }, handler)) }))
const post = (content) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json', authorization: 'Bearer a-made-up-key' },
  body: JSON.stringify({ model: 'm', messages: [{ role: 'user', content }], stream: false }),
})
const chat = '${server.url}/v1/chat/completions'
const textOf = (reply) => reply.error?.message ?? (reply.choices?.[0] ?? reply).message.content
export const clients = {
  fetch: async (text) => textOf(await (await fetch(chat + '/', post(text))).json()),
  ollama: async (text) => textOf(await (await fetch('${server.url}/api/chat', post(text))).json().then((reply) => reply.error ? { error: { message: reply.error } } : reply)),
  axios: async (text) => textOf((await axios.post(chat, post(text).body, { ...post(text), validateStatus: null })).data),
  nodeFetch: async (text) => textOf(await (await nodeFetch(chat, post(text))).json()),
  undici: async (text) => textOf(await (await request(chat, post(text))).body.json()),
}
export const askAll = (text) => Promise.all(Object.entries(clients).map(([name, ask]) => ask(name + text)))
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
`
const header = `
import { askAll, clients, sleep } from './app.js'
import { AiFake } from 'expect-agent'
`
const bedrock = `
import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime'
const credentials = { accessKeyId: 'made-up-id', secretAccessKey: 'made-up-secret' }
const aws = new BedrockRuntimeClient({ endpoint: '${http2Server.url}', region: 'us-east-1', credentials })
clients.bedrock = async (text) =>
  (await aws.send(new ConverseCommand({ modelId: 'm', messages: [{ role: 'user', content: [{ text }] }] }))).output.message.content[0].text
`

function answerAsProvider() {
  const message = { role: 'assistant', content: 'live' }
  const reply = { message, choices: [{ message }], output: { message: { content: [{ text: 'live' }] } } }
  server.answer = http2Server.answer = (_, response) => {
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
  }
}

describe.each(RUNNERS)('%s', (runner) => {
  test('every client is scripted, recorded once with its own key, and replayed', async () => {
    answerAsProvider()
    const project = createProject(runner, {
      'app.js': app,
      'a.test.js': `${header}${bedrock}
        import { request } from 'node:http'
        test('scripted', async () => {
          AiFake.fake()
          expect(await askAll('')).toEqual(Array(6).fill('fake response'))
        })
        test('written in parts, under fake timers', async () => {
          AiFake.fake()
          vi.useFakeTimers()
          const reply = await new Promise((resolve) => {
            const sent = request('${server.url}/v1/chat/completions', { method: 'POST' }, resolve)
            sent.write('{"model":"m","messages":[]}', () => sent.end())
          })
          vi.useRealTimers()
          expect(reply.resume().statusCode).toBe(200)
        })
        test('recorded', async () => {
          const recording = AiFake.record({ mode: 'record' })
          expect([await askAll(''), recording.getCalls().length]).toEqual([Array(6).fill('live'), 6])
        })
        test('replayed', async () => {
          AiFake.record({ mode: 'replay' })
          expect(await askAll('')).toEqual(Array(6).fill('live'))
        })`,
    })
    await project.pass([], offline)
    expect(seen().map(({ headers }) => headers.authorization.slice(0, 27))).toEqual([
      ...Array(5).fill('Bearer a-made-up-key'),
      'AWS4-HMAC-SHA256 Credential',
    ])
    expect(
      seen().map(({ url }) => url),
      "undici's call took its own dispatcher",
    ).toContain('/v1/chat/completions?own')
    expect(project.read('__pins__/a.test.js.jsonl')).not.toMatch(/made-up/)
  })

  test('a call that comes after its test is refused, fails the file, and leaves later tests and files alone', async () => {
    answerAsProvider()
    const late = `
      const pending = []
      const later = () => void pending.push(sleep(30).then(() => askAll(' late')))
      const refused = async () => {
        for (const replies of await Promise.all(pending)) expect(replies).toEqual(Array(5).fill(expect.stringContaining('Late call')))
      }`
    const live = `test('live', async () => expect(await askAll(' live')).toEqual(Array(5).fill('live')))`
    // Each file's last call comes when the next file is running, if there is one.
    const outlasting = `${header}
      describe('with no fake yet', () => { ${live} })
      describe('with one for the rest of the file', () => {
        beforeAll(() => void AiFake.fake())
        test('leaves a timer', () => void setInterval(() => askAll(' late').catch(() => {}), 100).unref())
      })`
    const project = createProject(runner, {
      'app.js': app,
      'sequential.test.js': `${header}${late}
        test('own', () => { AiFake.fake(); later() })
        test('waits', refused)
        describe('hook', () => {
          let recording
          beforeEach(async () => { await sleep(1); recording = AiFake.record({ mode: 'record' }) })
          afterEach(() => recording.restore())
          test('from a hook', later)
        })
        test('waits again', refused)
        ${live}`,
      'concurrent.test.js': `${header}${late}
        // Undici loads its parser for its first request, which jest 30 refuses once a concurrent test has ended.
        const warm = askAll(' live')
        test.concurrent('first', async () => { await warm; AiFake.fake(); later() })
        test.concurrent('second', async () => { await warm; AiFake.fake(); later() })
        test.concurrent('beside them', async () => {
          await warm.then(() => sleep(10))
          await refused()
          expect([pending.length, await askAll(' live')]).toEqual([2, Array(5).fill('live')])
        })`,
      'timed-out.test.js': `${header}${late}
        test('times out', async () => { AiFake.fake(); later(); await refused() }, 5)
        test('waits for it', refused)
        ${live.replace("'live', async", "'live after it', async")}`,
      'failed-hook.test.js': `${header}${late}
        describe('a hook', () => {
          beforeEach(() => { AiFake.fake(); later(); throw new Error('broken') })
          test('that fails', () => {})
        })
        test('waits for that', refused)`,
      'outlasting-1.test.js': outlasting,
      'outlasting-2.test.js': outlasting,
    })
    const { code, failed, output } = await project.run(
      runner === 'jest' ? ['-i'] : ['--no-isolate', '--maxWorkers=1'],
      offline,
    )
    const meant = ['that fails', 'times out'].map((name) => expect.stringContaining(name))
    expect([code, failed.toSorted()], output).toEqual([1, meant])
    expect(output).toMatch(/(?:Test Suites:|Test Files) +4 failed\W+2 passed/)
    expect(output).not.toContain('DeprecationWarning')
    expect(output).toMatch(/was made here:[^]*sequential\.test\.js:\d/)
    expect(seen().map(({ body }) => /live|late/.exec(body)[0])).toEqual(Array(30).fill('live'))
  })

  test('a call that comes after its file fails the run', async () => {
    // Whichever file runs first leaves the call, and the other waits for it.
    const file = `
      import { existsSync, writeFileSync } from 'node:fs'
      import { AiFake } from 'expect-agent'
      const until = async (name) => { while (!existsSync(name)) await new Promise((resolve) => setTimeout(resolve, 5)) }
      test('passes', async () => {
        if (existsSync('first')) return writeFileSync('second', '') ?? until('called')
        writeFileSync('first', '')
        AiFake.fake()
        const [send, body] = [fetch, JSON.stringify({ model: 'm', messages: [] })]
        until('second').then(() => send('${server.url}/chat/completions', { method: 'POST', body })).then(() => writeFileSync('called', ''))
      })`
    const oneWorker = runner === 'jest' ? '--workerIdleMemoryLimit=2GB' : '--no-isolate'
    const project = createProject(runner, { 'a.test.js': file, 'b.test.js': file })
    const { code, failed, output } = await project.run([oneWorker, '--maxWorkers=1'], offline)
    expect([code, failed, seen()], output).toEqual([1, [], []])
    expect(output).toContain('after the end of the test file')
  })
})
