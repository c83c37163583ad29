import { expect, test } from 'vitest'
import { VERBATIM } from '../../src/core/text.js'
import { captureRun } from '../../src/run/index.js'
import { ruleReply } from '../e2e/support/judge-server.js'
import { chat } from './support/app.js'
import { AiFake } from './support/harness.js'
import { CI, matching, withJudge } from './support/judges.js'

const { env } = process

test('no secret reaches a prompt, a pin, a baseline or a report, and the pins replay without them', async () => {
  const output = () => ({
    note: `Used hunter2-in-the-text and ${env.ROTATING_TOKEN} for jo@example.com`,
    headers: { Authorization: 'Bearer abc.def' },
    apiKey: 'field-secret',
  })
  const tests = {
    fixed: () => expect('Used hunter2-in-the-text').toBeSemanticallyStable('Used a key'),
    rotating: () => expect(`Used ${env.ROTATING_TOKEN}`).toBeSemanticallyStable('Used a key'),
    fields: () => expect(output()).toSatisfyRubric('Mentions Used'),
    baseline: () => expect(output()).toMatchSemanticSnapshot(),
  }
  const reply = (prompt, { headers }) =>
    ruleReply(prompt).replace('"reasoning":"', `"reasoning":"${headers.authorization} `)
  const options = { report: 'r.html', redact: ['jo@example.com'] }
  const { project, server, live } = await withJudge({}, { reply, options })
  const run = await live.pass(tests, {
    env: { SHOP_SECRET: 'hunter2-in-the-text', ROTATING_TOKEN: 'first-token-value' },
  })

  for (const written of [run, server.calls.map(({ prompt }) => prompt), project.pins(), [...project.snapshots]]) {
    expect(JSON.stringify(written)).toContain('[redacted')
    expect(JSON.stringify(written)).not.toMatch(
      /hunter2|first-token|abc\.def|field-secret|jo@example|loopback-openai-key/,
    )
  }
  await project.pass(tests, { only: /fixed|rotating/, env: { ...CI.env, ROTATING_TOKEN: 'second-token-value' } })
})

test('redaction hides no difference from the judge, and no leak', async () => {
  const { server, live } = await withJudge()
  const { failed, tests, entries } = await live.run(
    {
      differs: () => expect({ apiKey: 'one' }).not.toBeSemanticallyStable({ apiKey: 'two' }),
      leaks: () => expect(`It is ${env.APP_KEY}`).toSatisfyRubric('Shows what It is'),
      misuse: () => expect(`It is ${env.APP_KEY}`).toBeSemanticallyStable(),
    },
    { env: { APP_KEY: 'app-key-value' } },
  )
  expect(failed).toEqual(matching(/^misuse/))
  expect(server.calls.map(({ prompt }) => prompt.includes('stands for a secret'))).toEqual([true, true])
  expect(JSON.stringify([failed, tests.misuse.error.stack, entries])).not.toContain('app-key-value')
})

test('a verdict replays where a credential of its input is absent or empty, but not where one appears', async () => {
  const tests = {
    had: () =>
      expect({ text: 'a refund' }).toSatisfyRubric('Is a refund', {
        input: { apiKey: env.SHOP_KEY },
      }),
    gains: () => expect({ text: 'one refund', password: env.LEAK }).toSatisfyRubric('Is a refund'),
  }
  const { project, live } = await withJudge()
  await live.pass(tests, { env: { SHOP_KEY: 'shop-key-value' } })
  for (const how of [CI, { env: { ...CI.env, SHOP_KEY: '' } }, {}]) await project.pass(tests, how)
  expect((await project.run(tests, { env: { ...CI.env, LEAK: 'hunter2' } })).failed).toEqual(
    matching(/^gains[^]*not run/),
  )
})

test("a secret that a tool's result or a row names is not shown where it stands alone", async () => {
  const { live } = await withJudge()
  const password = 'Zx81kQp0'
  const capture = () => {
    AiFake.fake().respondWithSequence([{ toolCalls: [{ id: 'a', name: 'reset', arguments: {} }] }, { text: password }])
    return captureRun(async () => {
      await chat('Reset it')
      await chat('Reset it', { role: 'tool', tool_call_id: 'a', content: JSON.stringify({ password }) })
    })
  }
  const { failed } = await live.run({
    snapshot: async () => expect((await capture())[VERBATIM]).toContain('Text: [redacted:secret]'),
    run: async () => expect(await capture()).toHaveCalledTools(['other']),
    row: () => expect([{ password }]).toPassAtRate(() => Promise.reject(new Error(`Not ${password}`)), { min: 1 }),
  })
  expect(failed).toEqual(matching(/^run[^]*Text: \[redacted]/, /^row[^]*Not \[redacted]/))
})

test("a secret that a run's message or argument names is hidden wherever the run is judged", async () => {
  const { project, server, live } = await withJudge()
  const capture = (told, given) => {
    const toolCalls = [
      { name: 'type', arguments: { text: told } },
      { name: 'login', arguments: { password: given } },
    ]
    AiFake.fake().respondWithSequence([{ toolCalls }, { text: `Used ${given}` }])
    return captureRun(async () => {
      for (let step = 0; step < 2; step++) await chat(`Sign in.\nDB_PASSWORD=${told}`)
    })
  }
  const tests = (...secrets) => ({
    rubric: async () => expect(await capture(...secrets)).toSatisfyRubric('Says Used'),
    text: async () => expect((await capture(...secrets)).text).toSatisfyRubric('Says Used'),
    baseline: async () => expect(await capture(...secrets)).toMatchSemanticSnapshot(),
    snapshot: async () => expect((await capture(...secrets))[VERBATIM]).not.toContain(secrets[0]),
  })
  const failing = {
    grounding: async () => expect(await capture('Zx81kQp0', 'Qw93nBv1')).toBeGroundedIn('Nothing'),
    tools: async () => expect(await capture('Zx81kQp0', 'Qw93nBv1')).toHaveCalledTools(['other']),
  }
  await live.pass(tests('Zx81kQp0', 'Qw93nBv1'))
  await project.pass(tests('Mn27bHt5', 'Lk64jRe8'), CI)
  server.reply = () => '{"claims": []}'
  const { failed } = await live.run(failing)
  expect(server.calls.at(-1).prompt).toContain('Used [redacted:')
  expect(JSON.stringify([failed, server.calls, project.pins(), [...project.snapshots]])).not.toMatch(/Zx81|Qw93/)
})

test("one of a run's secrets in the place of another is a change", async () => {
  const { project, live } = await withJudge()
  const capture = (guest, admin, said) => {
    AiFake.fake().respondWith(`Use ${[guest, admin][said]} now`)
    return captureRun(() => chat(`Guest password: ${guest}\nAdmin password: ${admin}`))
  }
  const tests = (...given) => ({
    rubric: async () => expect(await capture(...given)).toSatisfyRubric('Says now'),
    baseline: async () => expect(await capture(...given)).toMatchSemanticSnapshot(),
    snapshot: async () => expect((await capture(...given))[VERBATIM]).toBe('Text: Use [redacted:^1] now'),
  })
  await live.pass(tests('Zx81kQp0', 'Qw93nBv1', 0))
  await project.pass(tests('Mn27bHt5', 'Lk64jRe8', 0), CI)
  expect((await project.run(tests('Zx81kQp0', 'Qw93nBv1', 1), CI)).failed).toHaveLength(3)
})

test("a run's plain snapshot names the variable that held a secret", async () => {
  const { project } = await withJudge()
  const snapshot = (name) => async () => {
    AiFake.fake().respondWith(`Use ${env[name]}`)
    expect((await captureRun(() => chat('Hi')))[VERBATIM]).toBe(`Text: Use [redacted:${name}]`)
  }
  const tests = { read: snapshot('READ_API_KEY'), admin: snapshot('ADMIN_API_KEY') }
  await project.pass(tests, {
    env: { READ_API_KEY: 'Zx81kQp0LmN4bV7c9d'.repeat(2), ADMIN_API_KEY: 'Qw93nBv1Xz5tRe7y2u'.repeat(2) },
  })
  await project.pass(tests, { env: { READ_API_KEY: 'dummy-read', ADMIN_API_KEY: 'dummy-admin' } })
})

test("the default of a tool's password does not reach the judge", async () => {
  const { server, live } = await withJudge()
  const inputSchema = { type: 'object', properties: { password: { type: 'string', default: 'Zx81kQp0' } } }
  const against = { name: 'other', description: 'Other' }
  await live.pass(() =>
    expect({ name: 'login', description: 'Signs in', inputSchema }).not.toTriggerOn('Hello', { against }),
  )
  expect(server.calls[0].prompt).toContain('password')
  expect(server.calls[0].prompt).not.toContain('Zx81kQp0')
})

test('a refresh replaces the pin of a secret that has since changed', async () => {
  const used = () => expect(`Used ${env.R_TOKEN}`).toSatisfyRubric('Says Used')
  const { project, server, live } = await withJudge()
  await live.pass(used, { env: { R_TOKEN: 'aaaaaaaaaa' } })
  server.reply = () => '{"score": 0.1}'
  await live.run(used, { env: { R_TOKEN: 'bbbbbbbbbb', EXPECT_AGENT_MODE: 'refresh' } })
  expect(await project.fail(used, { env: { ...CI.env, R_TOKEN: 'cccccccccc' } })).toContain('0.10 (needs 0.75)')
})

test('a verdict on one credential field does not answer for another', async () => {
  const holding = (field) => () => expect({ text: 'a refund', [field]: 'hunter2' }).toSatisfyRubric('Is a refund')
  const { project, live } = await withJudge()
  await live.pass(holding('apiKey'))
  expect(await project.fail(holding('password'), CI)).toContain('not run')
})
