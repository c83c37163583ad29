import { readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { AiFake } from '../../src/fake/index.js'
import { offline } from '../fake/support/offline.js'
import { createProject, RUNNERS } from './support/project.js'

const ci = { ...offline, CI: 'true' }

/** A file of the example, as JavaScript for either runner. */
function example(name: string) {
  return readFileSync(new URL(`../../examples/recorded-agent/${name}`, import.meta.url), 'utf8')
    .replace(/: (?:string|Promise<string>)/g, '')
    .replace(/^import .* from 'vitest'$/m, '')
}

describe.each(RUNNERS)('%s', (runner) => {
  test('replays the example, repeats, concurrent tests and fake timers, and a swallowed miss fails its own test', async () => {
    // Stands in for the provider, on loopback. It is a script, and its answers are no model's.
    const provider = new AiFake()
    onTestFinished(() => provider.restore())
    const local = { ...offline, OPENAI_BASE_URL: `${(await provider.listen()).url}/v1`, OPENAI_API_KEY: 'loopback-key' }
    provider.respondWhen((input) => input.includes('refund'), 'It takes 5 days.')
    let answers = 0
    provider.respondWhen(
      () => true,
      () => `answer ${++answers}`,
    )
    const tests = (prompt: string) => `
      import { AiFake } from 'expect-agent'
      import OpenAI from 'openai'
      const openai = new OpenAI()
      const ask = async (input) => (await openai.responses.stream({ model: 'm', input }).finalResponse()).output_text
      AiFake.record()
      test('repeats', async () => expect(await Promise.all([ask('a'), ask('a')])).toEqual(['answer 1', 'answer 2']))
      test('timers', async () => {
        vi.useFakeTimers()
        expect((await openai.responses.create({ model: 'm', input: 'b' })).output_text).toBe('answer 3')
        vi.useRealTimers()
      })
      test('careless', async () => void (await ask('${prompt}').catch(() => {})))
      test('strict', () => ask('${prompt}'))
      // Jest 29 starts concurrent tests before all others.
      let release
      const others = new Promise((resolve) => (release = resolve))
      test('release', () => release())
      for (const n of [1, 2]) test.concurrent('at once ' + n, async () => { if (!process.env.ALONE) await others; expect(await ask('c')).toBe('answer 5') })`
    const agent = example('agent.ts')
    const files = { 'a.test.js': tests('one'), 'agent.js': agent, 'agent.test.js': example('agent.test.ts') }
    const project = createProject(runner, files)
    await project.pass([], local)
    await project.pass(['a.test.js', '-t', 'at once 2'], { ...ci, ALONE: '1' })

    project.write('a.test.js', tests('two'))
    project.write('agent.js', agent.replace('new Date()', "new Date('2031-01-01')"))
    const run = await project.run([], ci)
    expect(run.failed).toEqual([/^careless: .*not run/, /^strict: /].map((text) => expect.stringMatching(text)))
    expect(run.tests.strict.message.match(/nearest pinned request/g)).toHaveLength(1)
    expect([run.files['agent.test.js'], answers]).toEqual(['passed', 5])
  })
})

test.runIf(RUNNERS.includes('vitest'))(
  "each of vitest's repeats has a recording, and the first keeps its pin",
  async () => {
    const provider = new AiFake()
    onTestFinished(() => provider.restore())
    const local = { ...offline, PROVIDER: `${(await provider.listen()).url}/v1/chat/completions` }
    let answers = 0
    provider.respondWhen(
      () => true,
      () => `answer ${answers++}`,
    )
    const tests = (repeats) => `
    import { AiFake } from 'expect-agent'
    AiFake.record()
    test('t', { repeats: ${repeats} }, async ({ task }) => {
      const response = await fetch(process.env.PROVIDER, { method: 'POST', body: '{"model":"m","messages":[]}' })
      expect((await response.json()).choices[0].message.content).toBe('answer ' + task.result.repeatCount)
    })`
    const project = createProject('vitest', { 'a.test.js': tests(0) })
    await project.pass([], local)
    project.write('a.test.js', tests(2))
    await project.pass([], local)
    await project.pass([], { ...local, CI: 'true' })
    expect(answers).toBe(3)
  },
)
