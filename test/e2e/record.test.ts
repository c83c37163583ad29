import { readFileSync } from 'node:fs'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { AiFake } from '../../src/fake/index.js'
import { offline } from '../fake/support/offline.js'
import { ruleReply } from './support/judge-server.js'
import { createProject, RUNNERS } from './support/project.js'

const KEY = 'loopback-openai-key'
const ci = { ...offline, CI: 'true' }

/** Stands in for the provider, on loopback. It is a script, and its answers are no model's. */
let provider: AiFake
let local: Record<string, string>

beforeEach(async () => {
  provider = new AiFake()
  local = { ...offline, OPENAI_BASE_URL: `${(await provider.listen()).url}/v1`, OPENAI_API_KEY: KEY }
})
afterEach(() => provider.restore())

/** A file of the example, as JavaScript for either runner. */
function example(name: string) {
  return readFileSync(new URL(`../../examples/recorded-agent/${name}`, import.meta.url), 'utf8')
    .replace(/: (?:string|Promise<string>)/g, '')
    .replace(/^import .* from 'vitest'$/m, '')
}

describe.each(RUNNERS)('%s', (runner) => {
  test('the main loop of the example: edit the prompt, run locally, and CI passes with no key', async () => {
    provider.respondWhen(
      (input) => input.includes('<baseline>'),
      ({ messages }) => ruleReply(messages.at(-1).content),
    )
    provider.respondWhen((input) => input.includes('thirty'), 'It takes 30 days.')
    provider.respondWhen((input) => input.includes('Be brief.'), '5 days.')
    provider.respondWith('Thank you for asking. It takes 5 days.')
    const agent = example('agent.ts')
    const files = { 'agent.js': agent, 'a.test.js': example('agent.test.ts') }
    const project = createProject(runner, files, { options: { judge: 'openai:m' } })
    const kinds = () => project.pins().map(({ kind }) => kind)

    await project.pass([], local)
    expect([kinds(), provider.getCalls().length]).toEqual([['call'], 1])

    const brief = agent.replace('Be polite.', 'Be brief.')
    project.write('agent.js', brief)
    const { failed } = await project.run([], ci)
    expect(failed).toEqual([expect.stringMatching(/not run[^]*- Be polite\..*\n\s*\+ Be brief\./)])

    await project.pass([], local)
    expect([kinds(), provider.getCalls().length]).toEqual([['call', 'call', 'drift'], 3])
    const committed = project.read('__pins__/a.test.js.jsonl')
    expect(committed).not.toContain(KEY)

    project.write('agent.js', brief.replace('new Date()', "new Date('2031-01-01')"))
    await project.pass([], ci)
    expect([project.read('__pins__/a.test.js.jsonl'), provider.getCalls().length]).toEqual([committed, 3])

    project.write('agent.js', brief.replace('five', 'thirty'))
    expect((await project.run([], local)).failed).toEqual([expect.stringContaining('A number changed.')])

    await project.pass(['-u'], local)
    expect(project.pins().filter(({ kind }) => kind === 'call')).toHaveLength(1)
  })

  test('replays repeats, concurrent tests and fake timers, and a swallowed miss fails its own test', async () => {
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
      // Jest 29 starts concurrent tests before all others.
      let release
      const others = new Promise((resolve) => (release = resolve))
      test('release', () => release())
      for (const n of [1, 2]) test.concurrent('at once ' + n, async () => { if (!process.env.ALONE) await others; expect(await ask('c')).toBe('answer 5') })`
    const project = createProject(runner, { 'a.test.js': tests('one') })
    await project.pass([], local)
    await project.pass(['-t', 'at once 2'], { ...ci, ALONE: '1' })

    project.write('a.test.js', tests('two'))
    expect((await project.run([], ci)).failed).toEqual([expect.stringMatching(/^careless: .*not run/)])
    expect((await project.run([], offline)).failed).toEqual([expect.stringMatching(/^careless: .*no API key/)])
    expect(answers).toBe(5)
  })

  test("a configured judge goes past the app's fake, and never uses a placeholder key", async () => {
    provider.respondWith('{"score":1,"reasoning":"Scripted."}')
    const source = `
      import { AiFake } from 'expect-agent'
      test('judged', async () => {
        const fake = AiFake.fake().preventStrayPrompts()
        await expect('a').toSatisfyRubric('b')
        fake.assertNothingPrompted()
      })`
    const project = createProject(runner, { 'a.test.js': source }, { options: { judge: 'openai:m' } })
    expect((await project.run([], offline)).failed).toEqual([expect.stringMatching(/not run[^]*OPENAI_API_KEY/)])
    await project.pass([], local)
    expect(provider.getCalls()).toHaveLength(1)
  })
})
