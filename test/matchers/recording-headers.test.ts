// What a recording keeps of a request's and an answer's head.
import { expect, test } from 'vitest'
import { withApp } from './support/app.js'
import { AiFake } from './support/harness.js'
import { CI } from './support/judges.js'

function send(path, headers, fields) {
  AiFake.record()
  const url = `${process.env.OPENAI_BASE_URL ?? 'http://127.0.0.1:9/v1'}${path}`
  const body = JSON.stringify({ model: 'app', ...fields })
  return fetch(url, { method: 'POST', headers: { 'user-agent': 'OpenAI/JS', ...headers }, body })
}

test.each([
  'ai-language-model-id',
  'ai-language-model-streaming',
  'ai-model-id',
  'azureml-model-deployment',
  'x-amzn-sagemaker-target-model',
])('another value of %s is another request', async (name) => {
  const { project, live } = await withApp(() => 'Fine')
  const asks = (value) => () => send('/ask', { [name]: value })
  await live.pass(asks('large'))
  await project.pass(asks('large'), CI)
  expect(await project.fail(asks('small'), CI)).toContain(`${name}=small`)
})

test("neither the AI SDK's version nor the order of tool results counts at its gateway", async () => {
  const { project, live } = await withApp(() => 'Fine')
  const parts = (type, ids) => ({ content: ids.map((toolCallId) => ({ type, toolCallId })) })
  const asks = (version, order) => async () => {
    const prompt = [parts('tool-call', ['a', 'b']), parts('tool-result', order)]
    const { ok } = await send('/ask', { 'ai-model-id': 'm' }, { prompt, headers: { 'user-agent': version } })
    expect(ok).toBe(true)
  }
  await live.pass(asks('ai/7.1.27', ['a', 'b']))
  await project.pass(asks('ai/7.1.30', ['b', 'a']), CI)
})

test("the app gets the status, and the headers that Gemini's uploads need", async () => {
  const headers = { 'x-goog-upload-url': 'http://127.0.0.1:9/upload?upload_id=7', 'openai-organization': 'acme' }
  const { project, live } = await withApp(() => ({ status: 201, headers, body: {} }))
  const asks = async () => {
    const response = await send('/ask')
    expect([response.status, response.headers.get('x-goog-upload-url')]).toEqual([201, headers['x-goog-upload-url']])
    expect(response.headers.has('openai-organization')).toBe(false)
  }
  await live.pass(asks)
  await project.pass(asks, CI)
})
