// What pins need from a real process and runner: a kill, a lock, and knowing whether a file ran whole.
import { describe, expect, test, vi } from 'vitest'
import { promptsIn, skill } from '../matchers/support/skills.js'
import { ruleReply } from './support/judge-server.js'
import { RUNNERS } from './support/project.js'
import { driftTests, withJudge } from './support/with-judge.js'

const PINS = '__pins__/a.test.js.jsonl'
const range = (length, from = 0) => Array.from({ length }, (_, at) => from + at)

describe.concurrent.each(RUNNERS)('%s', (runner) => {
  test('a kill loses no verdict, and only -u on a whole, passing file removes one, in shards too', async () => {
    const reply = (prompt) => (prompt.includes('of 3.') ? new Promise(() => {}) : ruleReply(prompt))
    const { project, server } = await withJudge(runner, { 'a.test.js': driftTests(1, 2, 3) }, { reply })
    const child = project.spawn(runner === 'vitest' ? ['run'] : [], server.env)
    await vi.waitFor(() => expect(server.calls).toHaveLength(3), 60_000).finally(child.kill)
    expect(project.pins()).toHaveLength(2)

    project.write('a.test.js', driftTests(1))
    expect((await project.pass()).output).toMatch(/1 replayed, 0 judged live.*1 unused pin/)

    const partial = Object.entries({
      'failed.test.js': `test('x', () => { throw new Error() })`,
      'skipped.test.js': `test.skip('x', () => {})`,
      'hook.test.js': `describe('d', () => { afterAll(() => { throw new Error() }); test('x', () => {}) })`,
    })
    for (const [name, extra] of partial) {
      project.write(`sub/${name}`, `${driftTests(1)}\n${extra}`)
      project.write(`sub/__pins__/${name}.jsonl`, project.read(PINS))
    }
    let output = ''
    for (const shard of ['1/2', '2/2']) output += (await project.run(['-u', `--shard=${shard}`])).output
    expect(output.match(/\d+ replayed/g)).toEqual(['2 replayed', '2 replayed'])
    expect(output).toContain('1 pin removed')
    expect([project.pins().length, ...partial.map(([name]) => project.pins(`sub/${name}`).length)]).toEqual([
      1, 2, 2, 2,
    ])
  })

  test('after an edit, a file that skips a test asks for all its prompts at once, and a filtered one does not', async () => {
    const source = range(3)
      .map((n) => `test('t${n}', () => expect('skills/pdf').toTriggerOn('Merge ${n} PDFs'))`)
      .join('\n')
    const { project, server, live } = await withJudge(runner, {
      'skills/pdf/SKILL.md': skill('Merges PDFs'),
      'skills/broken/SKILL.md': '---\nname: broken\n---\n',
      'a.test.js': `${source}\ntest.skip('later', () => {})`,
    })
    expect((await live.pass()).output.match(/expect-agent warning: .*broken.SKILL\.md/g)).toHaveLength(1)
    expect(promptsIn(server.take())).toEqual([1, 1, 1])

    project.write('only.test.js', source.replace("test('t1'", "test.only('t1'"))
    project.write('__pins__/only.test.js.jsonl', project.read(PINS))
    project.write('skills/pdf/SKILL.md', skill('Joins PDFs'))
    await live.pass()
    expect(promptsIn(server.take()).sort((a, b) => a - b)).toEqual([1, 3])

    project.write('a.test.js', source)
    project.write('skills/pdf/SKILL.md', skill('Edits PDFs'))
    expect((await live.pass(['a.test.js', '-u', '-t', 't2'])).output).not.toMatch(/unused|removed/)
    expect([promptsIn(server.take()), project.pins().length]).toEqual([[1], 7])
  })

  test('-u spares a test that only some runs define, and a hidden secret decides nothing', async () => {
    const source = `
      describe('shop', () => {
        if (process.env.SLOW) test('slow', () => expect('A refund').toSatisfyRubric('Is a refund'))
        test('pair', () => expect({ token: process.env.PAIR ?? 'WETH-USDC' }).toMatchSemanticSnapshot())
        test('leak', () => expect('Your key is ' + (process.env.SHOWN ?? '[redacted]')).toSatisfyRubric('Names the key'))
        test('dummy', () => expect('Used ' + process.env.SHOP_KEY).toMatchSemanticSnapshot())
      })`
    const { project, live } = await withJudge(runner, { 'a.test.js': source })
    const SHOP_KEY = `sk-${'a1'.repeat(12)}`
    await live.pass([], { SLOW: '1', SHOP_KEY })
    await live.pass(['-u'], { SHOP_KEY })
    const changed = { PAIR: 'WBTC-USDT', SHOWN: SHOP_KEY, SHOP_KEY: 'dummy-value' }
    const { failed } = await project.run([], { CI: 'true', SLOW: '1', ...changed })
    expect(failed).toEqual([/^pair: [^]*not run/, /^leak: [^]*not run/].map((text) => expect.stringMatching(text)))
  })

  test('-u spares the pins of another project that runs the same file', async () => {
    const projectOf = (name) =>
      runner === 'vitest'
        ? { extends: true, test: { name, env: { WORD: name } } }
        : {
            displayName: name,
            globals: { WORD: name },
            transform: {},
            setupFilesAfterEnv: ['expect-agent/jest', './options.js'],
          }
    const source = `test('t', () => expect('Is ' + (process.env.WORD ?? WORD)).toBeSemanticallyStable('Was'))`
    const config = { projects: ['en', 'de'].map(projectOf) }
    const { project, live } = await withJudge(runner, { 'a.test.js': source }, { config })
    // Side by side, where a worker of jest has nothing but its config to tell it its project.
    await live.pass(['-u', '--maxWorkers=2'])
    await live.pass(['-u', runner === 'vitest' ? '--project=en' : '--selectProjects=en'])
    expect(project.pins().map((pin) => pin.project)).toEqual(['de', 'en'])
  })
})

test.concurrent('two processes on one file keep all their verdicts', async () => {
  const files = { 'a.test.js': driftTests(...range(30, 100), ...range(60, 200)) }
  const { project, live } = await withJudge(RUNNERS.at(-1), files, { delay: 5 })
  await Promise.all([live.pass(['-t', 't1']), live.pass(['-t', 't2'])])
  const lines = project.read(PINS).trim().split('\n')
  expect(lines).toHaveLength(90)
  expect(lines).toEqual(lines.toSorted())
})
