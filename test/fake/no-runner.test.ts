import OpenAI from 'openai'
import { expect, onTestFinished, test, vi } from 'vitest'
import { AiFake } from '../../src/fake/index.js'
import { installInterceptor, isPlaceholderKey } from '../../src/fake/intercept.js'

vi.stubGlobal('fetch', vi.fn())

test('with no setup file, a fake works until restore(), which puts back fetch and the environment', async () => {
  const network = vi.fn()
  vi.stubGlobal('fetch', network)
  process.env.OPENAI_API_KEY = ''
  const fake = AiFake.fake()
  expect((await new OpenAI().responses.create({ model: 'm', input: 'Hi' })).output_text).toBe('fake response')
  fake.restore()
  expect(fetch).toBe(network)
  expect(process.env.OPENAI_API_KEY).toBe('')
  expect(network).not.toHaveBeenCalled()
})

test("placeholders work in an environment that ignores its prototype, as jest's does on Windows", () => {
  const { env } = process
  onTestFinished(() => void (process.env = env))
  process.env = new Proxy({}, { get: (own, name) => (Object.hasOwn(own, name) ? own[name] : undefined) })
  installInterceptor()
  expect([isPlaceholderKey(new OpenAI().apiKey), process.env.OPENAI_API_KEY]).toEqual([true, undefined])
})
