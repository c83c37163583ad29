// The judge here is a rule on a loopback server: the same numbers mean the same.
import { expect, onTestFinished, test, vi } from 'vitest'
import { refusal, ruleReply, startJudge } from '../e2e/support/judge-server.js'
import { createProject } from '../matchers/support/harness.js'
import { runCli } from './support.js'

const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n')
const times = (length, row) => Array.from({ length }, (_, n) => row(n))
const CASES = lines([
  ...times(10, (n) => ({ baseline: `It is ${n}`, output: `That makes ${n}`, same: true, kind: 'reword' })),
  ...times(8, (n) => ({ baseline: `It is ${n}`, output: `It is ${n}0`, same: false, kind: 'number' })),
  ...times(2, (n) => ({ a: `It is ${n}`, b: `It is not ${n}`, same: false, kind: 'negation' })),
])

async function setUp(files = {}, reply = ruleReply) {
  const server = await startJudge({ reply })
  onTestFinished(() => void (server.close(), vi.unstubAllEnvs()))
  for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value)
  const project = createProject({ 'cases.jsonl': CASES, ...files })
  const check = (...args) => runCli(['check-judge', ...args], { cwd: project.dir })
  const json = async (...args) => JSON.parse((await check('openai:m', ...args, '--json')).out)
  return { server, check, json }
}

test('prints the rates, the kinds, the disagreements and the cost, in CI too', async () => {
  const { check } = await setUp()
  vi.stubEnv('CI', 'true')
  const { code, out, err } = await check('openai:m', 'cases.jsonl')
  expect(code).toBe(0)
  expect(err).toMatch(/^20 cases, 0 judged earlier: 20 calls to openai:m[^]*20 of 20 cases done\n$/)
  expect(out).toMatch(
    /Missed regressions +20% 2\/10 \(5–51%\)\n +False alarms +0% 0\/10 \(0–28%\)\n +Not run +0% 0\/20/,
  )
  expect(out).toMatch(/negation +100% 2\/2/)
  expect(out).toMatch(/Line 19 +should fail, and scored 0.9[^]*It is not 0[^]*Same numbers/)
  expect(out).toMatch(/20 calls, 200 tokens[^]*is better than chance/)
})

test('a disagreement shows no secret of its case', async () => {
  const secret = { baseline: { password: 'Zx81kQp0' }, output: 'It is Zx81kQp0', same: false }
  const { check } = await setUp({ 'a.jsonl': `${lines([secret])}\n${CASES}` }, () => '{"similarityScore": 1}')
  const { out } = await check('openai:m', 'a.jsonl', '--json')
  expect([out.includes('It is [redacted]'), out.includes('Zx81kQp0')]).toEqual([true, false])
})

test('runs the 180 built-in pairs, and a judge that always agrees is no better than chance', async () => {
  const { check } = await setUp({}, () => '{"similarityScore": 1}')
  const { code, out } = await check('openai:m')
  expect(code).toBe(1)
  expect(out).toMatch(/180 cases from the built-in, model-labelled[^]*100% 90\/90[^]*no better than chance/)
  expect(out).not.toContain('fits these cases best')
})

test('finds the threshold that fits', async () => {
  const reply = (prompt) => JSON.stringify({ similarityScore: prompt.includes('That makes') ? 0.95 : 0.8 })
  const { json } = await setUp({}, reply)
  expect(await json('cases.jsonl')).toMatchObject({
    betterThanChance: false,
    bestThresholds: [{ for: 'drift', threshold: 0.81, missedRegressions: { hits: 0 } }],
  })
  expect(await json('cases.jsonl', '--threshold', '0.81')).toMatchObject({ betterThanChance: true, calls: 0 })
})

test('a run that was stopped resumes without paying again, and what was not run counts against the judge', async () => {
  const { server, json } = await setUp()
  server.reply = (prompt) =>
    server.calls.length > 12 ? refusal(402, 'No credit on loopback-openai-key') : ruleReply(prompt)
  const stopped = await json('cases.jsonl', '--concurrency', '1')
  expect(stopped).toMatchObject({
    betterThanChance: false,
    notRun: { hits: 8 },
    notRunReasons: [{ cases: 8, reason: expect.stringContaining('out of quota') }],
  })
  expect(JSON.stringify(stopped)).not.toContain('loopback-openai-key')
  server.reply = ruleReply
  expect(await json('cases.jsonl')).toMatchObject({ resumed: 12, calls: 8, betterThanChance: true })
})

test('--fresh asks again, and later runs use what it was told', async () => {
  const { server, json } = await setUp()
  await json('cases.jsonl')
  server.reply = () => '{"similarityScore": 1}'
  expect(await json('cases.jsonl', '--fresh')).toMatchObject({ resumed: 0, calls: 20, betterThanChance: false })
  expect(await json('cases.jsonl')).toMatchObject({ resumed: 20, calls: 0, betterThanChance: false })
})

test('reads a table that was saved as JSON lines, and says when its cases are too few', async () => {
  const table = lines([
    { Baseline: 'It is 1', Rubric: null, Output: 'It is 2', Same: 0, Pass: null, Kind: 7 },
    { Baseline: null, Rubric: 'Says sorry', Output: 'So sorry', Same: null, Pass: 1, Kind: null },
  ])
  const { check } = await setUp({ 'table.jsonl': table })
  expect(await check('openai:m', 'table.jsonl')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/ 7 +0% 0\/1[^]*rubric +- +0% 0\/1[^]*too few/),
  })
})

test('takes rubric cases from a spreadsheet, and a judge from a module', async () => {
  const csv = '\uFEFFRubric;Output;Pass\r\nSays sorry;"Oh; sorry";TRUE\r\n\r\nSays sorry;Go away;no\r\n'
  const judge = `module.exports = { name: 'mine', evaluate: async (prompt) => JSON.stringify({ score: +prompt.includes('Oh;') }) }`
  const { check } = await setUp({ 'cases.csv': csv, 'judge.cjs': judge })
  expect((await check('judge.cjs', 'cases.csv')).out).toMatch(/^mine on 2 cases[^]*rubric +0% 0\/1 .* 0% 0\/1/)
})

test.each([
  ['{"a": "x", "b": "y", "same": true}\n\n{"a": "x"', /bad.jsonl:3: invalid JSON/],
  ['{"a": "x", "b": "y", "same": "maybe"}', /bad.jsonl:1: the label is "maybe"/],
  ['{"a": "x", "b": "y"}', /no label/],
  ['{"a": "x", "answer": "y"}', /no output among its fields \["a","answer"]/],
  ['{"output": "y", "pass": true}', /either a baseline or a rubric/],
  ['{"a": "x", "b": "y", "same": true}', /Every case .* should pass/],
  ['', /no cases/],
])('refuses %j before it pays', async (text, message) => {
  const { server, check } = await setUp({ 'bad.jsonl': text })
  expect(await check('openai:m', 'bad.jsonl')).toEqual({ code: 2, out: '', err: expect.stringMatching(message) })
  expect(server.calls).toEqual([])
})

test.each([
  [['gpt'], /"gpt" is no judge/],
  [['local'], /only trigger questions/],
  [['openai:m', 'gone.csv'], /no file/],
  [['openai:m', '--threshold', '75'], /from 0 to 1/],
  [['openai:m', '--concurrency', 'many'], /concurrency/],
])('refuses the arguments %j', async (args, message) => {
  const { check } = await setUp()
  expect(await check(...args)).toMatchObject({ code: 2, err: expect.stringMatching(message) })
})

test('a judge that cannot be asked is no finding', async () => {
  const { check } = await setUp()
  vi.stubEnv('OPENAI_API_KEY', '')
  expect(await check('openai:m')).toMatchObject({
    code: 2,
    out: expect.stringMatching(/OPENAI_API_KEY is not set[^]*nothing is known/),
  })
})
