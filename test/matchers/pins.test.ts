import fs, { readdirSync, statSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { converse, PINS, REFRESH, withApp } from './support/app.js'
import { CI, driftTests, matching, withJudge } from './support/judges.js'

test('replay calls no judge and writes nothing, even with a key', async () => {
  const { project, server, live } = await withJudge()
  expect((await live.run(driftTests(1), CI)).tests.t1.message).toMatch(
    /not run[^]*__pins__\/a.test.js.jsonl[^]*replay[^]*EXPECT_AGENT_MODE=record/,
  )
  expect([server.calls, project.exists('__pins__')]).toEqual([[], false])
})

test('record pays once, and neither a new test name nor -u touches the pins', async () => {
  const { project, server, live } = await withJudge()
  const { t1, t2 } = driftTests(1, 2)
  const { tally } = await live.pass({ t2, t1 })
  expect(tally).toMatchObject({ replayed: 0, live: 2, scripted: 0, notRun: 0, calls: 2, tokens: 20 })
  expect(project.pins().map(({ output }) => output)).toEqual(['Refund of 1.', 'Refund of 2.'])

  const { mtimeMs } = statSync(project.path(PINS))
  await live.pass({ one: t1, two: t2 }, { update: true })
  expect((await project.pass({ one: t1, two: t2 }, CI)).tally).toMatchObject({ replayed: 2, live: 0, calls: 0 })
  expect([server.calls.length, statSync(project.path(PINS)).mtimeMs]).toEqual([2, mtimeMs])
})

test('refresh asks again, in CI too, and keeps the old pin if that fails', async () => {
  const { project, server, live } = await withJudge()
  const tests = driftTests(2, 1)
  await live.pass(tests)
  const pinned = project.read(PINS)
  server.reply = () => 'No idea.'
  expect((await live.run(tests, REFRESH)).failed).toHaveLength(2)
  expect(project.read(PINS)).toBe(pinned)

  server.reply = () => '{"similarityScore": 0.1}'
  await live.run(tests, { env: { ...REFRESH.env, ...CI.env } })
  expect(project.pins().map(({ answers }) => answers[0].similarityScore)).toEqual([0.1, 0.1])
  expect((await project.run(tests, CI)).tests.t1.message).toContain('openai:m, replayed from __pins__/a.test.js.jsonl')
  expect(readdirSync(project.path('__pins__'))).toEqual(['a.test.js.jsonl'])
})

test('after a kill, whole lines replay and a cut one is asked again', async () => {
  const { project, server, live } = await withJudge()
  await live.pass(driftTests(1, 2))
  const [first, second] = project.read(PINS).split('\n')
  project.write(PINS, `${second}\n${first}\n{"version":1,"kind":"dri`)
  await project.pass(driftTests(1, 2), CI)

  server.take()
  await live.pass(driftTests(2, 1, 3))
  expect(server.calls).toHaveLength(1)
  expect(project.pins().map(({ output }) => output)).toEqual(['Refund of 1.', 'Refund of 2.', 'Refund of 3.'])
})

test('a CRLF checkout replays; a damaged or newer file is named and left alone', async () => {
  const { project, server, live } = await withJudge()
  const tests = driftTests(1, 2)
  await live.pass(tests)
  const [first, second] = project.read(PINS).split('\n')
  project.write(PINS, `\uFEFF${first}\r\n${second}\r\n`)
  await project.pass(tests, CI)
  project.write(PINS, `${first}\r${second}\r`)
  await project.pass(tests)

  server.take()
  for (const [text, cause] of [
    [first + second, /jsonl:1: this line is damaged/],
    [`${first}\n<<<<<<< HEAD\n${second}\n=======\n>>>>>>> other\n`, /jsonl:2: this is a git merge marker/],
    [`${first.slice(0, 50)}\n${second}\n`, /jsonl:1: this line is damaged/],
    [`${first}\n${second.replace('"version":2', '"version":3')}\n`, /jsonl:2: .*version 3[^]*Upgrade/],
    [`${first}\n${second.replace('0.9', '9')}\n`, /jsonl:2: this pin is damaged/],
  ]) {
    project.write(PINS, text)
    expect((await live.run(tests, { update: true })).tests.t2.message).toMatch(cause)
    expect(project.read(PINS)).toBe(text)
  }
  expect(server.calls).toEqual([])
})

test('nothing is paid for that could not be kept', async () => {
  const { server, live } = await withJudge({ __pins__: 'a file in the way' })
  expect((await live.run(driftTests(1))).failed).toEqual(matching(/not run[^]*cannot be written/))
  expect(server.calls).toEqual([])
})

test('only a whole, passing -u removes unused pins, and only of the judges that it consulted', async () => {
  const { project, live } = await withJudge()
  await live.pass(driftTests(1, 2, 3))
  await live.pass(driftTests(1, 2, 3), { env: { EXPECT_AGENT_JUDGE: 'anthropic:other' } })
  const [tests, update] = [driftTests(1, 2), true]
  expect((await live.pass(tests)).tally).toMatchObject({ unusedPins: 1, removedPins: 0 })
  expect((await live.pass(tests, { update, only: /t1/ })).tally).toMatchObject({ unusedPins: 0, removedPins: 0 })
  await live.pass(tests, { update, env: { EXPECT_AGENT_MODE: 'replay' } })
  await live.run({ ...tests, failing: () => expect.unreachable() }, { update })
  expect(project.pins()).toHaveLength(6)

  expect((await live.pass(tests, { update })).tally).toMatchObject({ unusedPins: 0, removedPins: 1 })
  expect(project.pins().map(({ by }) => by)).toEqual([...Array(3).fill('anthropic:other'), 'openai:m', 'openai:m'])
})

test('-u keeps the pins of another project, and of a test that only some runs define', async () => {
  const source =
    "test('t1', check)\nif (process.env.SLOW) test('t2', check)\ntest('t3', check)\nfor (n of rows) test(`t${n}`, check)"
  const { project, live } = await withJudge({ 'a.test.js': source })
  await live.pass(driftTests(1, 2, 3, 4))
  await live.pass({ t1: driftTests(5).t5 }, { project: 'de' })
  expect((await live.pass(driftTests(1, 3), { update: true })).tally).toMatchObject({ unusedPins: 0, removedPins: 0 })

  project.write('a.test.js', source.split('\n').slice(0, 2).join('\n'))
  // For all that this run can tell, t3 or t4 was renamed to t2.
  expect((await live.pass(driftTests(1), { update: true })).tally.removedPins).toBe(0)
  await live.pass(driftTests(1, 2), { update: true })
  expect(project.pins().map(({ project, test }) => [project, test])).toEqual([
    ['de', 't1'],
    [undefined, 't1'],
    [undefined, 't2'],
  ])
})

test('-u keeps the pins of a computed block that only some runs define', async () => {
  const { project, live } = await withJudge({
    'a.test.js': "describe.each(languages)('%s', () => test('greets', check))",
  })
  const { t1, t2 } = driftTests(1, 2)
  await live.pass({ 'en greets': t1, 'de greets': t2 })
  expect((await live.pass({ 'en greets': t1 }, { update: true })).tally.removedPins).toBe(0)
  project.write('a.test.js', "describe('en', () => test('greets', check))")
  expect((await live.pass({ 'en greets': t1 }, { update: true })).tally.removedPins).toBe(1)
})

test('what -u removed comes back with no call, but not in CI, and not once it is deleted by hand', async () => {
  const { project, server, live } = await withApp(() => 'A long answer. '.repeat(9))
  const tests = { ...driftTests(1, 2), talk: () => converse(['Hi', 'More']), other: () => converse(['Ho']) }
  await live.pass(tests)
  const whole = project.read(PINS)
  expect((await live.pass({ t1: tests.t1, other: tests.other }, { update: true })).tally.removedPins).toBe(3)
  expect((await project.run(tests, CI)).failed).toHaveLength(2)

  server.take()
  await live.pass(tests)
  expect([server.calls, project.read(PINS)]).toEqual([[], whole])
  project.remove(PINS)
  await live.pass(tests)
  expect(server.calls).toHaveLength(5)
})

test('what -u removed is not kept if it shows a secret', async () => {
  const { project, live } = await withApp(() => 'Hello')
  const tests = { a: () => converse(['I am Ann Lee']), b: () => converse(['I am nobody']), c: () => converse(['Hi']) }
  await live.pass(tests)
  await live.pass({ c: tests.c }, { update: true, options: { redact: 'Ann Lee' } })
  const folder = 'node_modules/.cache/expect-agent'
  const kept = project.read(`${folder}/${readdirSync(project.path(folder))[0]}`)
  expect([kept.includes('Ann Lee'), kept.includes('"test":"a","turn":"0001",'), kept.includes('nobody')]).toEqual([
    false,
    false,
    true,
  ])
})

test('once a pin could not be written, nothing more is paid for', async () => {
  const { project, server, live } = await withApp(() => 'Hello')
  const { failed } = await live.run({
    ...driftTests(1),
    fill: () => (project.remove('__pins__'), project.write('__pins__', 'a file in the way')),
    ...driftTests(2, 3),
    talk: () => converse(['Hi']),
  })
  expect(failed).toEqual(Array(3).fill(expect.stringContaining('cannot be written')))
  expect(server.calls).toHaveLength(2)
})

test('a disk with no room to sort the file fails no test', async () => {
  const { project, live } = await withJudge()
  const renameSync = vi.spyOn(fs, 'renameSync').mockImplementation(() => {
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' })
  })
  await live.pass(driftTests(2, 1)).finally(() => renameSync.mockRestore())
  expect(project.pins().map(({ test }) => test)).toEqual(['t2', 't1'])
})

test('refresh leaves a pin alone if the outcome is the same, and lists those that moved', async () => {
  const { project, server, live } = await withJudge()
  const tests = driftTests(1, 2)
  await live.pass(tests)
  const [first] = project.read(PINS).split('\n')
  server.reply = (prompt) =>
    JSON.stringify({ similarityScore: prompt.includes('of 1.') ? 0.8 : 0.1, reasoning: 'New.' })
  const { warnings, tally } = await live.run(tests, REFRESH)
  expect([project.read(PINS).split('\n')[0], project.pins()[1].answers[0].reasoning, tally.calls]).toEqual([
    first,
    'New.',
    2,
  ])
  expect(warnings).toEqual(matching(/moved a drift verdict of "t2".*Refund of 2.*0\.9.* became .*0\.1/))

  // The same score is another outcome for a stricter assertion.
  const strict = () =>
    expect('Refund of 1.').not.toBeSemanticallyStable('We refund 1.', { thresholds: { mediumDriftThreshold: 0.85 } })
  await live.pass({ t1: tests.t1, strict }, REFRESH)
  await project.pass({ t1: tests.t1, strict }, CI)
})
