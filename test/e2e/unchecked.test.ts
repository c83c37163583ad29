// Ways to leave an assertion unchecked that depend on how the real runner calls tests and counts their errors.
import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'

const IMPORTS = `import { AiFake, claimNotRun } from 'expect-agent'
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const notRun = () => expect('a').toSatisfyRubric('b')`

/** Each test's name ends in the cause of its failure, or in `passes`. */
const caught = (prefix, fails) => `
  test('${prefix} caught: catches the error', async () => { await Promise.allSettled([notRun(), notRun()]) })
  test('${prefix} caught at once: catches the error', () => { try { expect({ name: 'f' }).toBeBlocked({}, { spellings: true }) } catch {} })
  test('${prefix} one of two claimed: catches the error', async () => { await notRun().catch(claimNotRun); await notRun().catch(() => {}) })
  test('${prefix} claimed: passes', async () => { await notRun().catch(() => {}); expect(claimNotRun()).toHaveLength(1) })
  test('${prefix} rate: row 1, trial 0', () => expect([true, false]).toPassAtRate((row) => row || notRun(), { min: 0.5 }))
  test('${prefix} rate, no await: not awaited', () => { expect([1]).toPassAtRate(() => pause(5), { min: 1 }) })
  test('${prefix} rate that holds: passes', () => expect(['a', 'b']).toPassAtRate((row) => expect(row).toBe('a'), { min: 0.5 }))
  test('${prefix} thrown: no judge', notRun)
  test.${fails}('${prefix} inverted: no judge', notRun)
  test.${fails}('${prefix} inverted and hidden: .', async () => { await notRun().catch(() => {}); throw new Error('known bug') })
  test.${fails}('${prefix} inverted misuse: sampels', () => expect('a').toSatisfyRubric('b', { sampels: 1 }))
  test.${fails}('${prefix} inverted, no await: not awaited', () => { expect('a').toBeSemanticallyStable('a') })
  test.${fails}('${prefix} inverted stray: .', () => AiFake.fake().preventStrayPrompts().provider.generate({ model: 'm', messages: [] }))
  test.${fails}('${prefix} inverted failure: passes', () => expect('a').not.toBeSemanticallyStable('a'))
  test.${fails}('${prefix} inverted and claimed: passes', async () => { await notRun().catch(claimNotRun); throw new Error('known bug') })`

const late = (prefix) => `
  test('${prefix} resolves later: await', () => { expect(pause(20).then(() => 'a')).resolves.not.toBeSemanticallyStable('a') })
  test('${prefix} rejects later: await', () => { expect(pause(20).then(() => Promise.reject('a'))).rejects.toBeSemanticallyStable('a') })
  test('${prefix} resolves at once: await', () => { expect(Promise.resolve('ls')).resolves.not.toRequireApproval() })
  test('${prefix} never settles: not awaited', () => { expect(new Promise(() => {})).resolves.toSatisfyRubric('b') })
  test('${prefix} awaited: passes', async () => { await expect(pause(40).then(() => 'a')).resolves.toBeSemanticallyStable('a') })
  test('${prefix} returned: passes', () => expect(Promise.resolve('ls')).resolves.not.toRequireApproval())
  test('${prefix} callback: passes', (done) => { expect(Promise.resolve('ls')).resolves.not.toRequireApproval().then(done) })
  test('${prefix} another matcher: passes', () => expect(Promise.resolve(1)).resolves.not.toBe(2))`

const withFixture = (kind) => `import { test as base } from 'vitest'\n${IMPORTS}
  const test = base.extend({
    fake: [async ({}, use) => { await pause(5); await use(AiFake.fake()) }, { scope: 'file' }],
    own: async ({}, use) => { const own = AiFake.fake(); own.respondWith('own'); await use(own) },
  })
  const ask = async () => (await fetch('http://127.0.0.1:9/v1/chat/completions', { method: 'POST', body: '{"model":"m","messages":[]}' })).text()
  test${kind}('${kind} fixture of a file, first: passes', async ({ fake }) => { fake.respondWith('shared'); expect(await ask()).toContain('shared') })
  test${kind}('${kind} fixture of a test: passes', async ({ own }) => expect(await ask()).toContain('own'))
  test('${kind} fixture of a file, later: passes', async ({ fake }) => expect(await ask()).toContain('shared'))`

describe.each(RUNNERS)('%s', (runner) => {
  const fails = runner === 'jest' ? 'failing' : 'fails'
  const files = {
    'plain.test.js': `${IMPORTS}\n${caught('plain', fails)}`,
    'hooks.test.js': `${IMPORTS}\nafterEach(() => {})\n${caught('hooks', fails)}`,
    'concurrent.test.js': `${IMPORTS}\n${caught('concurrent', fails).replaceAll('  test', '  test.concurrent')}`,
    'slow.test.js': `${IMPORTS}
      const judge = { name: 'slow', evaluate: () => pause(400).then(() => '{"score": 0}') }
      test.${fails}('inverted timeout: timeout ended', () => expect('a').toSatisfyRubric('b', { judge }), 100)
      test('after it: passes', () => pause(400))`,
    ...(runner === 'vitest' && {
      'fixture.test.js': withFixture(''),
      'concurrent-fixture.test.js': withFixture('.concurrent'),
      'skips.test.js': `${IMPORTS}
        test('skipped once caught: catches the error', ({ skip }) => notRun().catch(() => skip()))`,
    }),
    ...(runner === 'jest' && {
      'global.test.js': `${IMPORTS}\n${late('global')}`,
      'imported.test.js': `import { expect } from '@jest/globals'\n${IMPORTS}\n${late('imported')}`,
    }),
  }
  const names = Array.from(
    Object.values(files)
      .join()
      .matchAll(/test[.\w]*\('([^']+)'/g),
    ([, name]) => name,
  )
  let result
  beforeAll(async () => {
    result = await createProject(runner, files).run()
  })

  test.each(names)('%s', (name) => {
    const cause = name.split(': ')[1]
    expect(result.tests[name] ?? result.output).toEqual(
      cause === 'passes'
        ? { status: 'passed', message: '' }
        : { status: 'failed', message: expect.stringMatching(cause) },
    )
  })

  test('an error that is not caught is shown once', () => {
    for (const prefix of ['plain', 'hooks', 'concurrent'])
      expect(result.tests[`${prefix} thrown: no judge`].message).not.toContain('claimNotRun')
  })
})
