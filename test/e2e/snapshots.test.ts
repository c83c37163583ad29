import { describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'
import { CI, withJudge } from './support/with-judge.js'

const SNAP = '__snapshots__/a.test.js.snap'
const source = (output, options = '') =>
  `test('t', () => expect(${JSON.stringify(output)}).toMatchSemanticSnapshot(${options}))`

describe.each(RUNNERS)('%s', (runner) => {
  const ci = [runner === 'jest' ? ['--ci'] : [], CI]

  test('first run, rewording, a real change, refresh and -u', async () => {
    const { project, server, live } = await withJudge(runner, { 'a.test.js': source('Refund of 40.') })
    expect((await project.run(...ci)).tests.t.message).toMatch(/not run[^]*no baseline/)
    expect(project.exists(SNAP)).toBe(false)
    await live.pass()
    const first = project.read(SNAP)
    expect([first.includes('exports[`t 1`] = `"Refund of 40."`'), server.calls.length]).toEqual([true, 0])

    project.write('a.test.js', source('We refund 40.'))
    await live.pass()
    await live.pass(['-u'])
    await project.pass(...ci)
    project.write('a.test.js', source('We refund 400.'))
    expect((await live.run([], { EXPECT_AGENT_MODE: 'refresh' })).tests.t.message).toMatch(
      /- Refund of 40.\n\+ We refund 400.[^]*-u/,
    )
    expect([project.read(SNAP), server.take().length]).toEqual([first, 2])

    await live.pass(['-u'])
    expect(project.read(SNAP)).toContain('We refund 400.')
    expect([server.calls, project.pins()]).toEqual([[], []])
    await project.pass(...ci)
  })

  test('keeps its place among other snapshots, in concurrent tests and over retries', async () => {
    const odd = JSON.stringify(['', ' `${x}` \\n "q" \r\n end\n', '\ud800', '1', 1, null, { text: '`\\\r\n' }])
    const project = createProject(runner, {
      'a.test.js': `
        import { fakeJudge } from 'expect-agent'
        for (const [name, wait] of [['slow', 30], ['fast', 0]]) {
          test.concurrent(name, async () => { await new Promise((resolve) => setTimeout(resolve, wait)); await expect(name).toMatchSemanticSnapshot() })
        }
        describe('outer', () => {
          test('odd\\nvalues', () => Promise.all(${odd}.map((value) => expect(value).toMatchSemanticSnapshot())))
          test('mixed', async () => { expect('one').toMatchSnapshot(); await expect('two').toMatchSemanticSnapshot(); expect('three').toMatchSnapshot() })
        })`,
      'b.test.js': `
        import { fakeJudge } from 'expect-agent'
        ${runner === 'jest' ? 'jest.retryTimes(1)' : ''}
        let tries = 0
        test('retried', ${runner === 'vitest' ? '{ retry: 1 },' : ''} async () => {
          fakeJudge().respondWithRubric(1)
          await expect('again').toMatchSemanticSnapshot()
          await expect('again').toSatisfyRubric('r')
          expect(++tries).toBe(2)
        })`,
    })
    await project.pass()
    const written = project.read(SNAP)
    expect(written).toMatch(/`fast 1`] = `"fast"`[^]*mixed 2`] = `"two"`[^]*`slow 1`] = `"slow"`/)
    expect(project.read('__snapshots__/b.test.js.snap').match(/exports/g)).toHaveLength(2)
    expect((await project.pass(...ci)).output).not.toContain('obsolete')
    project.write(SNAP, written.replaceAll('\n', '\r\n'))
    await project.pass(...ci)
  })

  test('repeating a failed snapshot does not write a new baseline that passes', async () => {
    const repeated = (output) =>
      `test('t', () => expect('${output}').toMatchSemanticSnapshot().catch(() => expect('${output}').toMatchSemanticSnapshot()))`
    const { project, live } = await withJudge(runner, { 'a.test.js': repeated('Refund of 40') })
    await live.pass()
    project.write('a.test.js', repeated('Refund of 4000'))
    expect((await live.run()).tests.t.message).toContain('an earlier snapshot of this test did not hold')
    expect(project.read(SNAP)).not.toContain('4000')
  })

  test('an unchanged output holds in CI, whatever its masks and secret variables did to the baseline', async () => {
    const project = createProject(runner, {
      'a.test.js': [
        source('Deployed 3f9a2c1 ok', '{ ignore: /\\b[a-z0-9]{7}\\b/ }'),
        source('Sorted by created_at'),
        source('Signed with whsec_AbCd2024QrSt', '{ ignore: /\\d{4}/ }').replace("'t'", "'split'"),
      ].join('\n'),
    })
    await project.pass([], { SORT_KEY: 'created_at', HOOK_SECRET: 'whsec_AbCd2024QrSt' })
    expect(project.read(SNAP)).not.toMatch(/created_at|AbCd|QrSt/)
    await project.pass(...ci)
  })

  test('an entry that no test uses is obsolete, and -u removes it', async () => {
    const project = createProject(runner, { 'a.test.js': `${source('a')}\n${source('b').replace("'t'", "'gone'")}` })
    await project.pass()
    await project.pass(['-u', '-t', '^t$'])
    project.write('a.test.js', source('a'))
    expect((await project.run()).output).toContain('obsolete')
    await project.pass(['-u'])
    expect(project.read(SNAP)).not.toContain('gone')
  })

  test('an `ignore` added later applies to the stored baseline too', async () => {
    const project = createProject(runner, { 'a.test.js': source({ id: 1, note: 'Sent' }) })
    await project.pass()
    project.write('a.test.js', source({ id: 2, note: 'Sent' }, `{ ignore: ['id'] }`))
    await project.pass(...ci)
  })

  test('nothing unchecked becomes a baseline', async () => {
    const rules = `{ contract: { systemRules: ['Name no price'] } }`
    const project = createProject(runner, {
      'a.test.js': `
        import { fakeJudge } from 'expect-agent'
        test('not', () => expect('a').not.toMatchSemanticSnapshot())
        test('undefined', () => expect(undefined).toMatchSemanticSnapshot())
        test('no judge', () => expect('9 EUR').toMatchSemanticSnapshot(${rules}))
        test('violation', async () => {
          fakeJudge({ snapshot: false }).respondWithDrift({ similarityScore: 1, contractViolated: true, violations: ['Names a price.'] })
          await expect('9 EUR').toMatchSemanticSnapshot(${rules})
        })`,
    })
    expect((await project.run(['-u'])).failed).toEqual(
      [/\.not/, /undefined/, /not run/, /Names a price/].map((cause) => expect.stringMatching(cause)),
    )
    expect(project.exists(SNAP)).toBe(false)
  })
})
