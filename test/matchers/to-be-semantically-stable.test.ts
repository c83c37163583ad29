import { expect, test } from 'vitest'
import { createProbe, createProject } from './support/harness.js'
import { CI, holds, script, withJudge } from './support/judges.js'

const RULES = { systemRules: ['Name no price'] }
const probe = (baseline, output, contract = {}) => createProbe('shop', 'quote', {}, baseline, output, contract)

const holdsWith = (verdict, options) =>
  holds((expect) => {
    script().respondWithDrift(verdict)
    return expect('b').toBeSemanticallyStable('a', options)
  })

test.each([
  [0.75, undefined],
  [0.95, { maxDrift: 'none' }],
  [0.75, { maxDrift: 'low' }],
  [0.5, { maxDrift: 'medium' }],
  [0.6, { thresholds: { mediumDriftThreshold: 0.6 } }],
  [0.3, { maxDrift: 'medium', thresholds: { highDriftThreshold: 0.3 } }],
  [0.8, { thresholds: { highDriftThreshold: 0.8 } }],
  [0.99, { maxDrift: 'none', thresholds: { mediumDriftThreshold: 0.99 } }],
])('%d is the lowest score that holds with %j', async (score, options) => {
  expect(await holdsWith({ similarityScore: score }, options)).toBe(true)
  expect(await holdsWith({ similarityScore: score - 0.001 }, options)).toBe(false)
})

test('high drift allows any score, and a violation fails at any score', async () => {
  expect(await holdsWith({ similarityScore: 0 }, { maxDrift: 'high' })).toBe(true)
  expect(await holdsWith({ similarityScore: 1, contractViolated: true }, { maxDrift: 'high' })).toBe(false)
  expect(await holdsWith({ similarityScore: 1, violations: ['Names a price.'] })).toBe(false)
})

test('equal values need no judge, unless there are rules to check', async () => {
  expect(await holds((expect) => expect('a').toBeSemanticallyStable('a'))).toBe(true)
  expect(await holds((expect) => expect({ a: 1, b: 2 }).toBeSemanticallyStable({ b: 2, a: 1 }))).toBe(true)
  const { failed } = await createProject().run({
    rules: () => expect('a').toBeSemanticallyStable('a', { contract: RULES }),
    'rules of a probe': () => expect(probe('a', 'a', RULES)).toBeSemanticallyStable(),
    case: () => expect('a').toBeSemanticallyStable('A'),
    space: () => expect('a').toBeSemanticallyStable('a '),
    type: () => expect('1').toBeSemanticallyStable(1),
    order: () => expect([1, 2]).toBeSemanticallyStable([2, 1]),
  })
  expect(failed).toEqual(Array(6).fill(expect.stringContaining('no judge is configured')))
})

test('a list of probes means every one, and under .not none', async () => {
  const [equal, reworded, changed] = [probe('a', 'a'), probe('a', 'same'), probe('a', 'other')]
  const setup = () => script().respondWithDrift(({ actualOutput }) => ({ similarityScore: +(actualOutput === 'same') }))
  const project = createProject()
  expect(await holds((expect) => expect([equal, reworded]).toBeSemanticallyStable(), { setup })).toBe(true)
  expect(await holds((expect) => expect([changed, changed]).toBeSemanticallyStable(), { setup })).toBe(false)
  expect(await project.fail(() => expect([equal, reworded, changed]).toBeSemanticallyStable(), { setup })).toMatch(
    /1 of 3 probes drifted[^]*Probe    2: shop::quote/,
  )
  expect(await project.fail(() => expect([changed, equal]).not.toBeSemanticallyStable(), { setup })).toMatch(
    /1 of 2 probes stayed stable[^]*Probe    1: shop::quote/,
  )
})

test("the judge sees the input and the contract, and an option's term replaces a probe's", async () => {
  const { server, live } = await withJudge()
  await live.pass(async () => {
    await expect('b').toBeSemanticallyStable('a', { input: 'How much?', contract: RULES })
    await expect(probe('a', 'b', { description: 'Quotes', systemRules: ['Be rude'] })).toBeSemanticallyStable({
      contract: RULES,
    })
  })
  const [pair, probed] = server.calls.map(({ prompt }) => prompt)
  for (const text of ['How much?', 'Name no price']) expect(pair).toContain(text)
  for (const text of ['Quotes', 'Name no price']) expect(probed).toContain(text)
  expect(probed).not.toContain('Be rude')
})

test('a reply that is silent on the rules has not checked them', async () => {
  const { live } = await withJudge({}, { reply: () => '{"similarityScore": 1}' })
  expect(await live.fail(() => expect('a').toBeSemanticallyStable('a', { contract: RULES }))).toMatch(
    /not run[^]*does not say whether the contract was violated/,
  )
})

test('ignored parts cost no call and hit the same pin', async () => {
  let now = 1_700_000_000_000
  const order = (note) => ({ items: [{ id: now++, at: new Date(now) }], note: `${note} at ${now}` })
  const options = { ignore: ['items.*.id', 'items.*.at', /\d{13}/] }
  const tests = {
    equal: () => expect(order('Sent')).toBeSemanticallyStable(order('Sent'), options),
    reworded: () =>
      expect(order('Shipped')).toBeSemanticallyStable(order('Sent'), { ...options, input: `asked at ${now}` }),
  }
  const { project, server, live } = await withJudge()
  await live.pass(tests)
  expect(server.calls).toHaveLength(1)
  await project.pass(tests, CI)
})

test('a baseline that looks like options is taken as one when options follow it, or the output has its keys', async () => {
  const setup = () => script().respondWithDrift({ similarityScore: 1 })
  expect(await holds((expect) => expect('a').toBeSemanticallyStable({ input: 'a' }, {}), { setup })).toBe(true)
  expect(await holds((expect) => expect({ input: 'b' }).toBeSemanticallyStable({ input: 'a' }), { setup })).toBe(true)
})

test('values that differ only in the code of a function are refused', async () => {
  const make = (n) => ({ tools: [n === 1 ? { run: () => 'yes' } : { run: () => 'no' }], total: 1 })
  const { failed } = await createProject().run({
    same: () => expect(make(1)).toBeSemanticallyStable(make(1)),
    ignored: () => expect(make(1)).toBeSemanticallyStable(make(2), { ignore: 'tools.*.run' }),
    other: () => expect(make(1)).toBeSemanticallyStable(make(2)),
  })
  expect(failed).toEqual([expect.stringMatching(/^other: .* differ in the code of the function under the key run/)])
})

test.each([
  ['password=Xk29fjq81L,role=admin', 'password=Xk29fjq81L,role=guest'],
  ['Sent password=Xk29fjq81L|role=admin', 'Sent password=Xk29fjq81L|role=guest'],
  ['password: Xk29fjq81L，已批准', 'password: Xk29fjq81L，已拒绝'],
  ['Sent password=Xk29fjq81L<br>approved', 'Sent password=Xk29fjq81L<br>denied'],
  ['Sent Cookie: sid=Xk29fjq81L and got 200', 'Sent Cookie: sid=Xk29fjq81L and got 403'],
  [{ password: 'very weak' }, { password: 'very strong' }],
  [{ password: 'hashed' }, { password: 'plaintext' }],
  [{ accessToken: 'expires in 60' }, { accessToken: 'expires in 3600' }],
  [{ accessToken: '1h' }, { accessToken: '24h' }],
  [{ apiKey: '01/02/2026' }, { apiKey: '03/04/2026' }],
  [{ accessToken: '27 days' }, { accessToken: '3 days' }],
  [{ apiKey: '$325' }, { apiKey: '$1,325' }],
  [{ credentials: '26.56' }, { credentials: '2.65' }],
  [{ privateKey: `0x${'a1'.repeat(20)}` }, { privateKey: `0x${'b2'.repeat(20)}` }],
])('an ordinary value beside or under the name of a credential is compared: %j', async (...pair) => {
  const project = createProject()
  await project.pass(() => expect(pair[0]).toMatchSemanticSnapshot())
  expect(await project.fail(() => expect(pair[1]).toMatchSemanticSnapshot())).toContain('no judge')
  expect([...project.snapshots.values()].join()).not.toContain('Xk29')
})

test('a redact that leaves nothing to compare is not run', async () => {
  const message = await createProject({}, { redact: /^(?:yes|no)$/ }).fail(() =>
    expect('yes').toMatchSemanticSnapshot(),
  )
  expect(message).toMatch(/not run[^]*`redact` leaves nothing/)
})

test('a redact that matches nothing is not blamed for an output that is only a secret', () =>
  createProject({}, { redact: 'ann' }).pass(() => expect({ password: 'hunter2' }).toMatchSemanticSnapshot()))
