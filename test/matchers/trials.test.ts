import { AsyncResource } from 'node:async_hooks'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { recordedMs } from '../../src/fake/record/duration.js'
import { currentScope, runInScope, Scope } from '../../src/runtime/scope.js'
import { TRIAL } from '../../src/runtime/trial.js'
import { completion, ruleReply } from '../e2e/support/judge-server.js'
import { AiFake, createProject } from './support/harness.js'
import { CI, range, withJudge } from './support/judges.js'

function inTrial(trial, job) {
  const scope = new Scope(currentScope())
  scope.own(TRIAL, () => trial)
  return runInScope(() => scope, job)
}

test('each trial has its own recording and verdict, and the first keeps those of a test that ran once', async () => {
  let count = 0
  const reply = (prompt, { body }) => (body.model === 'app' ? { body: completion(`${count++}`) } : ruleReply(prompt))
  const { project, server, live } = await withJudge({}, { reply })
  const body = JSON.stringify({ model: 'app', messages: [{ role: 'user', content: 'Hi' }] })
  const sample = async () => {
    const response = await fetch(`${server.env.OPENAI_BASE_URL}/chat/completions`, { method: 'POST', body })
    await expect('A refund').toSatisfyRubric('Is a refund')
    return [(await response.json()).choices[0].message.content, recordedMs(response)]
  }
  const seen = []
  const trials = (numbers) => async () => {
    AiFake.record()
    const samples = []
    for (const trial of numbers) samples[trial] = await inTrial(trial, sample)
    seen.push(samples)
  }

  await live.pass(() => (AiFake.record(), sample()))
  await live.pass(trials(range(3)))
  await project.pass(trials([2, 1, 0]), CI)
  expect(server.calls).toHaveLength(6)
  expect(seen[0]).toEqual(['0', '1', '2'].map((text) => [text, expect.any(Number)]))
  expect(seen[1]).toEqual(seen[0])
})

test('code that trials share cannot get past their fakes, though the app catches the error', async () => {
  const { server, live } = await withJudge()
  const body = JSON.stringify({ model: 'app', messages: [] })
  const message = await live.fail(async () => {
    // Like the handler of a server that was started first, this keeps the test's own context.
    const shared = AsyncResource.bind(() =>
      fetch(`${server.env.OPENAI_BASE_URL}/chat/completions`, { method: 'POST', body }),
    )
    await expect([1, 2]).toPassAtRate(() => (AiFake.fake(), shared()), { min: 1 })
  })
  expect([message, server.calls]).toEqual([expect.stringContaining('code that none of them started'), []])
})

test.each([
  ['concurrent test', (start) => start()],
  ['trial', (start) => expect([1]).toPassAtRate(start, { min: 1 })],
])("code that a finished %s started cannot get past another test's fake", async (_, within) => {
  const { server, live } = await withJudge()
  const body = JSON.stringify({ model: 'app', messages: [] })
  const call = () => fetch(`${server.env.OPENAI_BASE_URL}/chat/completions`, { method: 'POST', body })
  let shared
  const tests = {
    starts: () => within(() => void (shared = AsyncResource.bind(call))),
    async uses() {
      AiFake.fake()
      await setTimeout(20)
      await shared()
    },
  }
  await expect(live.run(tests, { concurrent: true })).rejects.toThrow('code that none of them started')
  expect(server.calls).toEqual([])
})

test('an assertion that comes after its trial, and is not run, fails the test though it is caught', async () => {
  const message = await createProject().fail(async () => {
    let late
    const assert = () => expect('a').toSatisfyRubric('b')
    await expect([1]).toPassAtRate(() => void (late = AsyncResource.bind(assert)), { min: 1 })
    await late().catch(() => {})
  })
  expect(message).toContain('catches the error')
})
