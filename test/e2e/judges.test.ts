import { describe, expect, test } from 'vitest'
import { completion, message, ruleReply } from './support/judge-server.js'
import { createProject, RUNNERS } from './support/project.js'
import { CI, driftTests, withJudge } from './support/with-judge.js'

const GOOD = '{"similarityScore": 0.9}'
const refusal = (status, text, headers) => ({ status, headers, body: { error: { message: text } } })
const probes = (length, options = '{}') => `
  import { createProbe } from 'expect-agent'
  test('t', () => expect(Array.from({ length: ${length} }, (_, n) => createProbe('t', 'a', {}, 'Was ' + n, 'Is ' + n, {}))).toBeSemanticallyStable(${options}))`

describe.each(RUNNERS)('%s', (runner) => {
  describe.each(['openai', 'anthropic'])('%s', (provider) => {
    const options = { judge: `${provider}:some:model` }

    test('sends only what every current model takes, and retries after Retry-After, under fake timers and jsdom', async () => {
      const config = runner === 'vitest' ? { environment: 'jsdom' } : { testEnvironment: 'jsdom' }
      const source = `import { AiFake } from 'expect-agent'\nAiFake.fake().preventStrayPrompts()\nbeforeEach(() => { vi.useFakeTimers() })\n${driftTests(1)}`
      const { server, live } = await withJudge(runner, { 'a.test.js': source }, { options, config })
      server.reply = () => (server.calls.length === 1 ? refusal(429, 'Slow down', { 'retry-after': '1' }) : GOOD)
      await live.pass()
      const [first, second] = server.calls
      expect(second.at - first.at).toBeGreaterThan(900)
      expect(second.body).toEqual({
        model: 'some:model',
        messages: [{ role: 'user', content: second.prompt }],
        ...(provider === 'openai'
          ? { response_format: expect.objectContaining({ type: 'json_schema' }) }
          : { max_tokens: 8192 }),
      })
      expect(Buffer.byteLength(second.prompt)).toBeLessThan(900)
    })

    test('a refusal, an empty reply and a cut one are faults', async () => {
      const bodies =
        provider === 'openai'
          ? [
              completion(GOOD, { finish_reason: 'length' }),
              completion(null, { message: { content: null, refusal: 'No.' } }),
              completion(''),
              { choices: [] },
            ]
          : [
              message(GOOD, { stop_reason: 'max_tokens' }),
              message(GOOD, { stop_reason: 'refusal' }),
              message('', { content: [] }),
              {},
            ]
      const { project, live } = await withJudge(
        runner,
        { 'a.test.js': driftTests(1, 2, 3, 4) },
        { options, reply: () => ({ body: bodies.shift() }) },
      )
      const causes = [/length limit/, /refused/, /empty/, /unusable/]
      expect((await live.run()).failed).toEqual(causes.map((cause) => expect.stringMatching(cause)))
      expect(project.pins()).toEqual([])
    })

    test('after a bad key the rest fail at once, without showing it', async () => {
      const reply = () => refusal(401, `Incorrect API key: loopback-${provider}-key`)
      const { server, live } = await withJudge(runner, { 'a.test.js': driftTests(1, 2, 3) }, { options, reply })
      const { failed, output } = await live.run()
      expect(failed).toEqual(
        Array(3).fill(expect.stringMatching(new RegExp(`not run[^]*401[^]*${provider.toUpperCase()}_API_KEY`))),
      )
      expect(server.calls).toHaveLength(1)
      expect(output).not.toContain(`loopback-${provider}-key`)
    })
  })

  test('a server that refuses schemas is asked without one', async () => {
    const reply = (_, { body }) => (body.response_format ? refusal(400, 'response_format is not supported') : GOOD)
    const { server, live } = await withJudge(runner, { 'a.test.js': driftTests(1, 2) }, { reply })
    await live.pass()
    expect(server.calls.map(({ body }) => 'response_format' in body)).toEqual([true, false, false])
  })

  test('concurrency and maxCalls hold, and a second run carries on', async () => {
    const { project, server, live } = await withJudge(
      runner,
      { 'a.test.js': probes(30, '{ concurrency: 4, maxCalls: 20 }') },
      { delay: 50 },
    )
    const { tests, output } = await live.run()
    expect(tests.t.message).toMatch(/not run[^]*maxCalls \(20\)[^]*10 of 30/)
    expect(output).toContain('0 replayed, 20 judged live, 0 scripted, 10 not run')
    expect([server.take().length, server.mostInFlight, project.pins().length]).toEqual([20, 4, 20])
    await live.pass()
    expect(server.calls).toHaveLength(10)
  })

  test('the same question asked twice at once is one call', async () => {
    const { server, live } = await withJudge(
      runner,
      { 'a.test.js': driftTests(1, 1, 1).replaceAll('test(', 'test.concurrent(') },
      { delay: 50 },
    )
    await live.pass()
    expect(server.calls).toHaveLength(1)
  })

  test('a hung judge times out, and a long queue gives up with it', async () => {
    const { server, live } = await withJudge(
      runner,
      { 'a.test.js': probes(200, '{ timeout: 300 }') },
      { reply: () => new Promise(() => {}) },
    )
    expect((await live.run()).tests.t.message).toMatch(/not run[^]*timed out after 300 ms[^]*200 of 200/)
    expect(server.calls.length).toBeLessThan(32)
  })

  test("a judge may take longer than the runner's default timeout, however it is named", async () => {
    const named = `{ name: 'slow', evaluate: () => new Promise((resolve) => setTimeout(resolve, 5500, '${GOOD}')) }`
    const call = (options) => `test('t', () => expect('b').toBeSemanticallyStable('a', ${options}))`
    const { live } = await withJudge(runner, { 'a.test.js': driftTests(1) }, { delay: 5500 })
    const own = await withJudge(runner, { 'a.test.js': driftTests(1) }, { delay: 1500, config: { testTimeout: 500 } })
    const [{ code }] = await Promise.all([
      own.live.run(),
      live.pass(),
      createProject(runner, { 'a.test.js': call(`{ judge: ${named} }`) }).pass(),
      createProject(runner, {
        'setup.js': `import { configure } from 'expect-agent'\nconfigure({ judge: ${named} })`,
        'a.test.js': call('{}'),
      }).pass(),
    ])
    // The user's own timeout stands, and the verdict that came too late for it is kept.
    expect([code, own.project.pins().length]).toEqual([1, 1])
  })

  test('a command gets the prompt on stdin, with no shell', async () => {
    const script = `
      const prompt = require('fs').readFileSync(0, 'utf8')
      if (prompt.includes('of 2.')) { console.error('Not logged in'); process.exit(3) }
      if (prompt.includes('of 3.')) setInterval(() => {}, 1000)
      else console.log(JSON.stringify({ similarityScore: 0.9, reasoning: process.argv[2] + ' ' + process.env.ANTHROPIC_API_KEY }))`
    const missing = `test('missing', () => expect('a').toSatisfyRubric('r', { judge: { command: ['no-such-judge'] } }))`
    const options = { judge: { command: [process.execPath, 'judge.cjs', '$HOME;*'] }, timeout: 3000 }
    const project = createProject(
      runner,
      { 'judge.cjs': script, 'a.test.js': `${driftTests(1, 2, 3)}\n${missing}` },
      { options },
    )
    expect((await project.run()).failed).toEqual(
      [/exited with 3: Not logged in/, /timed out/, /no-such-judge could not be started/].map((cause) =>
        expect.stringMatching(cause),
      ),
    )
    expect(project.pins()).toMatchObject([
      { by: 'command:node judge.cjs $HOME;*', answers: [{ reasoning: '$HOME;* undefined' }] },
    ])
    await project.pass(['-t', 't1'], CI)
  })

  test.runIf(runner === 'vitest')("an AI SDK model judges, past the app's fake", async () => {
    const setup = `
      import { openai } from '@ai-sdk/openai'
      import { AiFake, configure } from 'expect-agent'
      AiFake.fake().preventStrayPrompts()
      configure({ judge: openai.chat('m') })`
    const { project, server, live } = await withJudge(runner, { 'setup.js': setup, 'a.test.js': driftTests(1) })
    server.reply = (prompt) =>
      server.calls.length === 1 ? refusal(500, 'Busy', { 'retry-after': '0' }) : ruleReply(prompt)
    expect((await live.pass()).output).toContain('1 call, 10 tokens')
    expect(project.pins()).toMatchObject([{ by: 'openai.chat:m' }])
    await project.pass([], CI)
  })

  test('a mock of the SDK, made for the app, does not reach the judge', async () => {
    const { live } = await withJudge(runner, { 'a.test.js': `vi.mock('openai', () => ({}))\n${driftTests(1)}` })
    await live.pass()
  })

  test.runIf(runner === 'vitest')('the plugin refuses what cannot cross to a worker', async () => {
    const config = `import { expectAgent } from 'expect-agent/plugin'\nexport default { plugins: [expectAgent({ judge: { name: 'j', evaluate() {} } })] }`
    const { code, output } = await createProject(runner, { 'vitest.config.js': config }).run()
    expect(code).toBe(1)
    expect(output).toContain('Call configure({ judge }) in a setup file')
  })
})
