import { cpSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { ruleReply } from './support/judge-server.js'
import { createProject, RUNNERS } from './support/project.js'
import { CI, driftTests, withJudge } from './support/with-judge.js'

const PINS = '__pins__/a.test.js.jsonl'
const range = (length, from = 0) => Array.from({ length }, (_, at) => from + at)
const lowScore = () => '{"similarityScore": 0.1}'

describe.each(RUNNERS)('%s', (runner) => {
  const once = runner === 'vitest' ? ['run'] : []

  test('record pays once, replay needs no key, and refresh asks again', async () => {
    const { project, server, live } = await withJudge(runner, { 'a.test.js': driftTests(2, 1) })
    expect((await live.run([], CI)).tests.t1.message).toMatch(
      /not run[^]*__pins__\/a.test.js.jsonl[^]*replay[^]*EXPECT_AGENT_MODE=record/,
    )
    expect([server.take().length, project.exists('__pins__')]).toEqual([0, false])

    expect((await live.pass()).output).toContain('0 replayed, 2 judged live, 0 scripted, 0 not run; 2 calls, 20 tokens')
    expect(project.pins().map(({ output }) => output)).toEqual(['Refund of 1.', 'Refund of 2.'])
    const { mtimeMs } = statSync(project.path(PINS))
    project.write('a.test.js', driftTests(2, 1).replaceAll("test('t", "test('renamed"))
    await live.pass(['-u'])
    expect((await project.pass([], CI)).output).toContain('2 replayed, 0 judged live')
    expect([server.take().length, statSync(project.path(PINS)).mtimeMs]).toEqual([2, mtimeMs])

    const pinned = project.read(PINS)
    server.reply = () => 'No idea.'
    expect((await live.run([], { EXPECT_AGENT_MODE: 'refresh' })).failed).toHaveLength(2)
    expect(project.read(PINS)).toBe(pinned)
    server.reply = lowScore
    await live.run([], { EXPECT_AGENT_MODE: 'refresh', ...CI })
    expect(project.pins().map(({ answers }) => answers[0].similarityScore)).toEqual([0.1, 0.1])
    expect((await project.run([], CI)).tests.renamed1.message).toContain(
      'openai:m, replayed from __pins__/a.test.js.jsonl',
    )
    expect(readdirSync(project.path('__pins__'))).toEqual(['a.test.js.jsonl'])
  })

  test('a mistyped mode is an error, and costs nothing', async () => {
    const { server, live } = await withJudge(runner, { 'a.test.js': driftTests(1) })
    const { code, output } = await live.run([], { EXPECT_AGENT_MODE: 'replya' })
    expect([code, server.calls.length]).toEqual([1, 0])
    expect(output).toMatch(/EXPECT_AGENT_MODE "replya".*"replay"/)
  })

  test('shards record and replay their own files', async () => {
    const { project, live } = await withJudge(runner, { 'a.test.js': driftTests(1), 'sub/b.test.js': driftTests(2) })
    for (const shard of ['--shard=1/2', '--shard=2/2']) await live.pass([shard, '-u'])
    expect([project.pins().length, project.pins('sub/b.test.js').length]).toEqual([1, 1])
    expect((await project.pass(['--shard=2/2'], CI)).output).toContain('1 replayed')
  })

  test('a kill loses no verdict that was paid for', async () => {
    const reply = (prompt) => (prompt.includes('of 3.') ? new Promise(() => {}) : ruleReply(prompt))
    const { project, server, live } = await withJudge(runner, { 'a.test.js': driftTests(2, 1, 3) }, { reply })
    const child = project.spawn(once, server.env)
    await vi.waitFor(() => expect(server.calls).toHaveLength(3), 60_000)
    await child.kill()
    project.write(PINS, `${project.read(PINS)}{"version":1,"kind":"dri`)
    await project.pass(['-t', 't[12]'], CI)

    server.take()
    server.reply = ruleReply
    await live.pass()
    expect(server.calls).toHaveLength(1)
    expect(project.pins().map(({ output }) => output)).toEqual(['Refund of 1.', 'Refund of 2.', 'Refund of 3.'])
  })

  test('two runners on one file keep all their verdicts', async () => {
    const { project, live } = await withJudge(
      runner,
      { 'a.test.js': driftTests(...range(30, 100), ...range(60, 200)) },
      { delay: 5 },
    )
    await Promise.all([live.pass(['-t', 't1']), live.pass(['-t', 't2'])])
    expect(project.pins()).toHaveLength(90)
    expect(project.read(PINS).trim().split('\n')).toEqual(project.read(PINS).trim().split('\n').sort())
  })

  test('a CRLF checkout replays; a damaged or newer file is named and left alone', async () => {
    const { project, server, live } = await withJudge(runner, { 'a.test.js': driftTests(1, 2) })
    await live.pass()
    const [first, second] = project.read(PINS).split('\n')
    project.write(PINS, `\uFEFF${first}\r\n${second}\r\n`)
    await project.pass([], CI)

    project.write(PINS, `${first}\r${second}\r`)
    await project.pass()

    server.take()
    for (const [text, cause] of [
      [first + second, /jsonl:1: this line is damaged/],
      [`${first}\n<<<<<<< HEAD\n${second}\n=======\n>>>>>>> other\n`, /jsonl:2: this is a git merge marker/],
      [`${first.slice(0, 50)}\n${second}\n`, /jsonl:1: this line is damaged/],
      [`${first}\n${second.replace('"version":1', '"version":2')}\n`, /jsonl:2: .*version 2[^]*Upgrade/],
      [`${first}\n${second.replace('0.9', '9')}\n`, /jsonl:2: this pin is damaged/],
    ]) {
      project.write(PINS, text)
      expect((await live.run(['-u'])).tests.t2.message).toMatch(cause)
      expect(project.read(PINS)).toBe(text)
    }
    expect(server.calls).toEqual([])
  })

  test('nothing is paid for that could not be kept', async () => {
    const { server, live } = await withJudge(runner, { 'a.test.js': driftTests(1), __pins__: 'a file in the way' })
    expect((await live.run()).tests.t1.message).toMatch(/not run[^]*cannot be written/)
    expect(server.calls).toEqual([])
  })

  test('only a whole, passing -u removes unused pins, and only of the judges that it consulted', async () => {
    const { project, live } = await withJudge(runner, { 'a.test.js': driftTests(1, 2, 3) })
    await live.pass()
    await live.pass([], { EXPECT_AGENT_JUDGE: 'anthropic:other' })
    project.write('a.test.js', driftTests(1, 2))
    expect((await live.pass()).output).toContain('1 unused pin')
    expect((await live.pass(['-u', '-t', 't1'])).output).not.toContain('unused')
    await live.pass(['-u'], { EXPECT_AGENT_MODE: 'replay' })
    for (const extra of [
      `test('x', () => { throw new Error() })`,
      `test.skip('x', () => {})`,
      `describe('d', () => { afterAll(() => { throw new Error() }); test('x', () => {}) })`,
    ]) {
      project.write('a.test.js', `${driftTests(1, 2)}\n${extra}`)
      await live.run(['-u'])
    }
    expect(project.pins()).toHaveLength(6)

    project.write('a.test.js', driftTests(1, 2))
    expect((await live.pass(['-u'])).output).toContain('1 pin removed')
    expect(project.pins().map(({ by }) => by)).toEqual([...Array(3).fill('anthropic:other'), 'openai:m', 'openai:m'])
  })

  test('samples stop once decided, and a pin with too few is a miss', async () => {
    const scores = [0.9, 0.1, 0.2, 0.9, 0.9]
    const source = (samples, not = '') =>
      `test('t', () => expect('b')${not}.toBeSemanticallyStable('a', { samples: ${samples} }))`
    const { project, server, live } = await withJudge(
      runner,
      { 'a.test.js': source(1) },
      { reply: () => `{"similarityScore": ${scores.shift()}}` },
    )
    await live.pass()
    project.write('a.test.js', source(3, '.not'))
    expect((await project.run([], CI)).tests.t.message).toContain('only 1 of 3 samples')
    await live.pass()
    expect(server.take()).toHaveLength(3)
    project.write('a.test.js', source(2))
    expect((await project.run([], CI)).tests.t.message).toMatch(/not run[^]*split evenly/)
    project.write('a.test.js', source(3))
    await live.pass([], { EXPECT_AGENT_MODE: 'refresh' })
    expect([server.take().length, project.pins()[0].answers.length]).toEqual([2, 2])
  })

  test('ignored parts cost no call and hit the same pin', async () => {
    const { project, server, live } = await withJudge(runner, {
      'a.test.js': `
        const order = (note) => ({ items: [{ id: Math.random(), at: new Date() }], note: note + ' at ' + Date.now() })
        const options = { ignore: ['items.*.id', 'items.*.at', /\\d{13}/] }
        test('equal', () => expect(order('Sent')).toBeSemanticallyStable(order('Sent'), options))
        test('reworded', () => expect(order('Shipped')).toBeSemanticallyStable(order('Sent'), { ...options, input: 'asked at ' + Date.now() }))`,
    })
    await live.pass()
    expect(server.calls).toHaveLength(1)
    await project.pass([], CI)
  })

  test('no secret reaches a prompt, a pin, a baseline or a report, and the pins replay without them', async () => {
    const source = `
      const output = { note: 'Used hunter2-in-the-text and ' + (process.env.ROTATING_TOKEN ?? '') + ' for jo@example.com', headers: { Authorization: 'Bearer abc.def' }, apiKey: 'field-secret' }
      test('fixed', () => expect('Used hunter2-in-the-text').toBeSemanticallyStable('Used a key'))
      test('rotating', () => expect('Used ' + process.env.ROTATING_TOKEN).toBeSemanticallyStable('Used a key'))
      test('fields', () => expect(output).toSatisfyRubric('Mentions Used'))
      test('baseline', () => expect(output).toMatchSemanticSnapshot())`
    const reply = (prompt, { headers }) =>
      ruleReply(prompt).replace('"reasoning":"', `"reasoning":"${headers.authorization} `)
    const { project, server, live } = await withJudge(
      runner,
      { 'a.test.js': source },
      { reply, options: { report: 'r.html', redact: ['jo@example.com'] } },
    )
    const { output } = await live.pass([], { SHOP_SECRET: 'hunter2-in-the-text', ROTATING_TOKEN: 'first-token-value' })
    const written = [
      output,
      ...server.calls.map(({ prompt }) => prompt),
      ...[PINS, '__snapshots__/a.test.js.snap', 'r.html'].map(project.read),
    ].join()
    expect(written).toContain('[redacted]')
    expect(written).not.toMatch(/hunter2|first-token|abc\.def|field-secret|jo@example|loopback-openai-key/)
    await project.pass(['-t', 'fixed|rotating'], { ...CI, ROTATING_TOKEN: 'second-token-value' })
  })

  test('redaction hides no difference from the judge, and no leak', async () => {
    const { server, live } = await withJudge(runner, {
      'a.test.js': `
        test('differs', () => expect({ apiKey: 'one' }).not.toBeSemanticallyStable({ apiKey: 'two' }))
        test('leaks', () => expect('It is ' + process.env.APP_KEY).toSatisfyRubric('Shows what It is'))
        test('misuse', () => expect('It is ' + process.env.APP_KEY).toBeSemanticallyStable())`,
    })
    const { failed, output } = await live.run([], { APP_KEY: 'app-key-value' })
    expect(failed).toEqual([expect.stringMatching(/^misuse/)])
    expect(server.calls.map(({ prompt }) => prompt.includes('stands for a secret'))).toEqual([true, true])
    expect(output).not.toContain('app-key-value')
  })

  test('a verdict on a credential field replays where the field is absent or empty, but not where one appears', async () => {
    const { project, live } = await withJudge(runner, {
      'a.test.js': `
        const { SHOP_KEY: apiKey, LEAK: password } = process.env
        test('had', () => expect({ text: 'a refund', apiKey }).toSatisfyRubric('Is a refund', { input: { apiKey } }))
        test('gains', () => expect({ text: 'one refund', password }).toSatisfyRubric('Is a refund'))`,
    })
    await live.pass([], { SHOP_KEY: 'shop-key-value' })
    for (const env of [CI, { ...CI, SHOP_KEY: '' }, {}]) await project.pass([], env)
    expect((await project.run([], { ...CI, LEAK: 'hunter2' })).failed).toEqual([
      expect.stringMatching(/^gains[^]*not run/),
    ])
  })

  test('a refresh replaces the pin of a secret that has since changed', async () => {
    const { project, server, live } = await withJudge(runner, {
      'a.test.js': `test('t', () => expect('Used ' + process.env.R_TOKEN).toSatisfyRubric('Says Used'))`,
    })
    await live.pass([], { R_TOKEN: 'aaaaaaaaaa' })
    server.reply = () => '{"score": 0.1}'
    await live.run([], { R_TOKEN: 'bbbbbbbbbb', EXPECT_AGENT_MODE: 'refresh' })
    expect((await project.run([], { ...CI, R_TOKEN: 'cccccccccc' })).tests.t.message).toContain('0.10 (needs 0.75)')
  })

  test.runIf(runner === 'vitest')('-u spares the pins of a file that two projects run', async () => {
    const projects = ['1', '2'].map((name) => ({ extends: true, test: { name, env: { AMOUNT: name } } }))
    const { project, live } = await withJudge(
      runner,
      {
        'a.test.js': `test('t', () => expect('Is ' + process.env.AMOUNT).toBeSemanticallyStable('Was ' + process.env.AMOUNT))`,
      },
      { config: { projects } },
    )
    await live.pass()
    await project.pass(['-u'])
    expect(project.pins()).toHaveLength(2)
  })

  test('pins and baselines of format version 1 still replay', async () => {
    const fixture = new URL('../../fixtures/pins-v1/', import.meta.url)
    const project = createProject(runner, { 'a.test.js': readFileSync(new URL('a.test.js.txt', fixture), 'utf8') })
    mkdirSync(project.path('__pins__'))
    cpSync(new URL('a.test.js.jsonl', fixture), project.path(PINS))
    // Each runner and version has its own first line, so have it write one.
    project.write('b.test.js', `test('t', () => { expect(1).toMatchSnapshot() })`)
    await project.pass(['b.test'])
    const [header] = project.read('__snapshots__/b.test.js.snap').split('\n')
    project.write(
      '__snapshots__/a.test.js.snap',
      `${header}\n${readFileSync(new URL('baselines.txt', fixture), 'utf8')}`,
    )
    const { output } = await project.pass(runner === 'jest' ? ['--ci'] : [], CI)
    expect(output).toMatch(/9 replayed, 0 judged live, 0 scripted, 0 not run$/m)
  })
})
