import OpenAI from 'openai'
import { expect, test, vi } from 'vitest'
import { AiFake } from '../../src/fake/index.js'

test('with no setup file, a fake works until restore(), which puts back fetch and the environment', async () => {
  const network = vi.fn()
  vi.stubGlobal('fetch', network)
  delete process.env.OPENAI_API_KEY
  const fake = AiFake.fake()
  expect((await new OpenAI().responses.create({ model: 'm', input: 'Hi' })).output_text).toBe('fake response')
  fake.restore()
  expect(fetch).toBe(network)
  expect(() => new OpenAI()).toThrow(/credentials|key/i)
  expect(network).not.toHaveBeenCalled()
})
