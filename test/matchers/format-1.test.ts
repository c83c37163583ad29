// The files under fixtures/pins-v1 were written by the first release.
import { readFileSync } from 'node:fs'
import { compileFunction } from 'node:vm'
import { expect, test } from 'vitest'
import { PINS, REFRESH, withApp } from './support/app.js'
import { AiFake, configure, createProbe, fakeJudge } from './support/harness.js'
import { CI } from './support/judges.js'

const fixture = (name) => readFileSync(new URL(`../../fixtures/pins-v1/${name}`, import.meta.url), 'utf8')

async function open(name, baselines) {
  let count = 0
  const model = (messages) => messages.at(-1).content.replace('Count', () => `${++count}`)
  const setup = await withApp(model, { files: { [PINS]: fixture(`${name}.jsonl`) } })
  for (const [, key, text] of fixture(baselines).matchAll(/\[`(.*)`] = `([^`]*)`/g))
    setup.project.snapshots.set(key, text.trim())
  const { reply } = setup.server
  setup.server.reply = (prompt, call) => reply(prompt.replaceAll('[redacted:?]', '[redacted:1]'), call)
  const [tests, options] = [{}, {}]
  const names = {
    test: (title, body) => (tests[title] = body),
    configure: (given) => Object.assign(options, given),
    expect,
    createProbe,
    AiFake,
    fakeJudge,
  }
  compileFunction(fixture(`${name}.txt`).replace(/^import .*/, ''), Object.keys(names))(...Object.values(names))
  return { ...setup, tests, setup: () => configure(options) }
}

const SAME = { SHOP_KEY: 'Zx81kQp0LmN4bV7c9d', SORT_KEY: 'created_at' }
const openSecrets = () => open('secrets.test.js', 'secrets-baselines.txt')

test('pins and baselines of every kind still replay', async () => {
  const { project, tests, setup } = await open('a.test.js', 'baselines.txt')
  const { tally } = await project.pass(tests, { ...CI, setup })
  expect(tally).toMatchObject({ replayed: 9, live: 0, scripted: 0, notRun: 0, unusedPins: 0 })
})

test.each([
  ['the same secrets', SAME],
  ['other secrets', { SHOP_KEY: 'dummy-value', SORT_KEY: 'updated_at', ROTATED: 'b2', TODAY: '2031-01-01' }],
])('with %s, only what hid an ordinary value, or is a baseline with a marker, is asked again', async (_, env) => {
  const { project, server, live, tests } = await openSecrets()
  const again = Object.keys(tests).filter((name) => name.startsWith('again: '))
  const { failed } = await project.run(tests, { env: { ...CI.env, ...env } })
  expect(failed).toEqual(again.map((name) => expect.stringMatching(`^${name}: [^]*(not run|undefined)`)))

  await live.pass(tests, { env })
  expect(server.calls).toHaveLength(again.length)
  await project.pass(tests, { env: { ...CI.env, ...env } })
})

test('one refresh leaves no line of format 1 that shows a secret or holds a marker', async () => {
  const { project, live, tests } = await openSecrets()
  expect(project.read(PINS)).toContain('hunter22')
  await live.pass(tests, { env: { ...REFRESH.env, ...SAME } })
  expect(project.read(PINS)).not.toMatch(/hunter22|eyJ/)
  await live.pass(tests, { env: SAME, update: true })
  expect(project.pins().filter(({ version }) => version === 1)).toEqual([])
  expect(project.snapshots.get('again: a baseline 1')).toBe('"Your key is [redacted:1]"')
  await project.pass(tests, { env: { ...CI.env, ...SAME } })
})

test('requests that differ only in a secret that showed each keep their answer', async () => {
  const { project, tests } = await open('passwords.test.js', 'baselines.txt')
  expect((await project.pass(tests, CI)).tally.appReplayed).toBe(2)
})

test.each([{}, { ROTATED: 'Lm3nR8sT1w' }])('pins with an ignored credential still replay, with %j', async (env) => {
  const { project, tests } = await open('ignored.test.js', 'baselines.txt')
  const { tally } = await project.pass(tests, { env: { ...CI.env, ...env } })
  expect(tally).toMatchObject({ replayed: 1, appReplayed: 1, notRun: 0 })
})
