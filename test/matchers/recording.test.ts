import OpenAI from 'openai'
import { expect, test } from 'vitest'
import { completion, ruleReply } from '../e2e/support/judge-server.js'
import { chat, withApp } from './support/app.js'
import { AiFake } from './support/harness.js'
import { CI, matching, withJudge } from './support/judges.js'

const PINS = '__pins__/a.test.js.jsonl'

/** A script in place of the app's model. Its answers are no model's. */
function reply(prompt, { body }) {
  if (body.model !== 'app') return ruleReply(prompt)
  const rules = body.messages[0].content
  if (rules.includes('thirty')) return { body: completion('It takes 30 days.') }
  return { body: completion(rules.includes('brief') ? '5 days.' : 'Thank you for asking. It takes 5 days.') }
}

async function answer(rules, today = '2030-01-01') {
  const messages = [
    { role: 'system', content: `Today is ${today}. ${rules}` },
    { role: 'user', content: 'How long does a refund take?' },
  ]
  const openai = new OpenAI({ maxRetries: 0 })
  return (await openai.chat.completions.create({ model: 'app', messages })).choices[0].message.content
}

const recorded = (rules, today) => async () => {
  AiFake.record({ ignore: /\d{4}-\d\d-\d\d/ })
  await expect(await answer(rules, today)).toMatchSemanticSnapshot()
}

test('the main loop: edit the prompt, run locally, and CI passes with no key', async () => {
  const { project, server, live } = await withJudge({}, { reply })
  const kinds = () => project.pins().map(({ kind }) => kind)
  await live.pass(recorded('Be polite.'))
  expect([kinds(), server.calls.length]).toEqual([['call'], 1])
  const { errors } = (await project.run(recorded('Be brief.'), CI)).tests.t
  // The app's error has one line, so that the runner prints the diff once.
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^400 .*has no recording.*$/),
    expect.stringMatching(/not run[^]*- Be polite\..*\n\s*\+ Be brief\./),
  ])

  await live.pass(recorded('Be brief.'))
  expect([kinds(), server.calls.length]).toEqual([['call', 'call', 'drift'], 3])
  const committed = project.read(PINS)
  expect(committed).not.toContain(server.env.OPENAI_API_KEY)
  await project.pass(recorded('Be brief.', '2031-01-01'), CI)
  expect([project.read(PINS), server.calls.length]).toEqual([committed, 3])

  expect(await live.fail(recorded('Say thirty.'))).toContain('A number changed.')
  await live.pass(recorded('Say thirty.'), { update: true })
  expect(kinds().filter((kind) => kind === 'call')).toHaveLength(1)
})

test('a call that cannot be recorded for want of a key fails its test, though the app swallowed it', async () => {
  const { project } = await withJudge()
  const careless = async () => {
    AiFake.record()
    await answer('Be polite.').catch(() => {})
  }
  expect((await project.run({ careless, innocent() {} })).failed).toEqual(matching(/^careless: .*no API key/))
})

test('parallel tools that finish in another order still replay', async () => {
  const { project, live } = await withApp(() => 'Done')
  const run = (finished) => () => {
    AiFake.record()
    const calls = { role: 'assistant', tool_calls: ['a', 'b'].map((id) => ({ id, function: { name: 'f' } })) }
    return chat(calls, ...finished.map((id) => ({ role: 'tool', tool_call_id: id, content: `From ${id}` })))
  }
  await live.pass(run(['b', 'a']))
  await project.pass(run(['a', 'b']), CI)
})
