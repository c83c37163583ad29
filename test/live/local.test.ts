import { expect, test } from 'vitest'
import { localTriggerJudge } from '../../src/judge/providers/local.js'
import { loadSkills } from '../../src/trigger/skills/load.js'

const { name, judge } = localTriggerJudge(() => import('@huggingface/transformers'))
const candidates = loadSkills(`${import.meta.dirname}/../../fixtures/skills`).map((skill) => ({ ...skill, own: true }))
const prompts = ['Join these two PDFs into one', 'Add up column B of my workbook', 'Who won the 1998 World Cup?']

test('routes by meaning, and abstains when nothing is near', { timeout: 300_000 }, async () => {
  expect(name).toMatch(/^local:.*MiniLM.*@\d+$/)
  expect(await judge({ candidates, prompts })).toEqual(['pdf', 'sheets', null])
  expect(await judge({ candidates: candidates.slice(0, 1), prompts })).toEqual(['pdf', null, null])
})

test('a verdict depends on neither batch-mates nor order', { timeout: 300_000 }, async () => {
  const fresh = localTriggerJudge(() => import('@huggingface/transformers')).judge
  const alone = await Promise.all(
    prompts.map((prompt) => fresh({ candidates: candidates.toReversed(), prompts: [prompt] })),
  )
  expect(alone.flat()).toEqual(await judge({ candidates, prompts }))
})

test('a model that cannot be loaded is not run', async () => {
  const offline = localTriggerJudge(async () => ({ pipeline: () => Promise.reject(new Error('fetch failed')) }))
  await expect(offline.judge({ candidates, prompts })).rejects.toThrow(/not run.*fetch failed/)
})
