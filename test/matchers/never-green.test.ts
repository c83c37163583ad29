// Each case is a test of its own, once plain and once under `.not`, and both must fail and say why.
import { describe, expect, test } from 'vitest'
import { runOf } from '../run/support.js'
import { captureRun, createProbe, createProject, fakeJudge, NotRunError } from './support/harness.js'
import { script } from './support/judges.js'

const SKILL = { name: 'pdf', description: 'Merges PDFs' }
const CASES = [
  { prompt: 'Merge these', expect: 'pdf' },
  { prompt: 'Hello', expect: null },
]
const probe = createProbe('t', 'a', {}, 'a', 'b', {})

/** The subject, the matcher, and its arguments before the options. */
const JUDGED = {
  drift: ['b', 'toBeSemanticallyStable', 'a'],
  probes: [[probe], 'toBeSemanticallyStable'],
  rubric: ['b', 'toSatisfyRubric', 'Is polite'],
  grounding: ['b', 'toBeGroundedIn', 'a'],
  trigger: [SKILL, 'toTriggerOn', ['Merge these', 'Hello']],
  eval: [SKILL, 'toPassTriggerEval', CASES],
}
const APPROVAL = { approval: ['git push', 'toRequireApproval', {}], blocked: ['git push', 'toBeBlocked', {}] }

const verdicts = (...names) => JSON.stringify({ verdicts: names.map((name, index) => ({ index, name })) })
const scored = (field) => (score) => `{"${field}": ${score}, "contractViolated": false, "reasoning": "x"}`
const unusableScores = (reply) => ({
  'no score': '{"reasoning": "fine"}',
  'score 10': reply(10),
  'negative score': reply(-0.1),
  'score as text': reply('"0.9"'),
  'null score': reply(null),
  'repeated key': reply(0.1).replace('}', `, ${reply(0.9).slice(1)}`),
})
const unusable = (yes, no) => ({
  empty: '',
  prose: 'Looks good to me.',
  truncated: yes.slice(0, -2),
  'truncated after a whole verdict': `${yes} ${no.slice(0, -2)}`,
  'two verdicts': `${yes} or ${no}`,
  'a correction that is not JSON': `${yes} Correction: ${no.replaceAll('"', '')}`,
  'verdict only in thinking': `<thinking>${yes}</thinking> I cannot say.`,
  'unclosed think': `<think>${yes}`,
  'unclosed [THINK]': `[THINK]${yes}`,
  'verdict only in analysis': `<|channel|>analysis<|message|>${yes}<|end|><|channel|>final<|message|>Done.`,
  'verdict only in think': `<think>${yes}</think> Done.`,
})
const scoreReplies = (field) => ({
  ...unusable(scored(field)(0.9), scored(field)(0.1)),
  ...unusableScores(scored(field)),
})
const routeReplies = {
  ...unusable(verdicts('pdf', 'pdf'), verdicts(null, null)),
  'invented name': verdicts('pdf', 'docx'),
  'missing index': verdicts(),
  'extra index': verdicts('pdf', null, null),
}
const claims = (supported) => JSON.stringify({ claims: [{ claim: 'b', passage: 'a', supported }] })
const REPLIES = {
  grounding: { ...unusable(claims(true), claims(false)), 'no finding': claims(), 'finding as text': claims('true') },
  drift: scoreReplies('similarityScore'),
  probes: scoreReplies('similarityScore'),
  rubric: scoreReplies('score'),
  trigger: routeReplies,
  eval: routeReplies,
}

const judge = (evaluate) => ({ judge: { name: 'j', evaluate } })
const throwText = () => {
  throw 'down'
}
const DEAD = {
  'no judge': [{}, /no judge/],
  'a judge that rejects': [judge(() => Promise.reject(new Error('down'))), /down/],
  'a judge that throws at once': [judge(throwText), /down/],
  'a judge that answers nothing': [judge(async () => {}), /not text/],
  'a judge that hangs': [{ timeout: 5, ...judge(() => new Promise(() => {})) }, /timed out/],
  'a missing pin': [{ mode: 'replay', judge: 'openai:m' }, /no pinned verdict/],
  'a missing key': [{ judge: 'openai:m' }, /OPENAI_API_KEY is not set/],
  'a spent budget': [{ maxCalls: 0, ...judge(async () => '') }, /maxCalls/],
}

/** The cause, the subject, the matcher and its arguments. */
const WRONG = [
  [/output is undefined/, undefined, 'toBeSemanticallyStable', 'a'],
  [/await/, Promise.resolve('a'), 'toBeSemanticallyStable', 'a'],
  [/promise/, { text: Promise.resolve('a') }, 'toBeSemanticallyStable', 'a'],
  [/function/, () => 'a', 'toSatisfyRubric', 'r'],
  [/cannot be read/, new WeakMap(), 'toBeSemanticallyStable', new WeakMap()],
  [/baseline is undefined/, 'a', 'toBeSemanticallyStable', undefined],
  [/needs a baseline/, 'a', 'toBeSemanticallyStable'],
  [/needs a baseline/, 'a', 'toBeSemanticallyStable', { maxDrift: 'none' }],
  [/looks like options/, 'a', 'toBeSemanticallyStable', { input: 'hi', maxDrift: 'nnoe' }],
  [/empty list/, [], 'toBeSemanticallyStable'],
  [/empty list/, [], 'toBeSemanticallyStable', { maxDrift: 'none' }],
  [/Item 1/, [probe, 'a'], 'toBeSemanticallyStable'],
  [/maxDrift/, 'a', 'toBeSemanticallyStable', 'b', { maxDrift: 'tiny' }],
  [/rules/, 'a', 'toBeSemanticallyStable', 'b', { contract: { rules: ['x'] } }],
  [/highDriftThreshold/, 'a', 'toBeSemanticallyStable', 'b', { thresholds: { highDriftThreshold: NaN } }],
  [/1 MB/, 'x'.repeat(2 ** 20 + 1), 'toBeSemanticallyStable', 'a'],
  [/1 MB/, 'a', 'toBeSemanticallyStable', 'é'.repeat(2 ** 19 + 1)],
  [/1 MB/, Array(1e9), 'toSatisfyRubric', 'r'],
  [/1 MB/, SKILL, 'toTriggerOn', 'x'.repeat(2 ** 20 + 1)],
  [/empty list/, 'a', 'toSatisfyRubric', []],
  [/not empty/, 'a', 'toSatisfyRubric', ' '],
  [/threshold/, 'a', 'toSatisfyRubric', 'r', { threshold: 80 }],
  [/context is empty/, 'a', 'toBeGroundedIn', []],
  [/context is empty/, 'a', 'toBeGroundedIn', ['', ' ']],
  [/context must be/, 'a', 'toBeGroundedIn'],
  [/context must be/, 'a', 'toBeGroundedIn', [{ text: 'a' }]],
  [/not run[^]*blank/, ' ', 'toBeGroundedIn', 'a'],
  [/not run[^]*no claim/, 'Hello!', 'toBeGroundedIn', 'a'],
  [/empty list/, SKILL, 'toTriggerOn', []],
  [/must be text/, SKILL, 'toTriggerOn', undefined],
  [/options/, SKILL, 'toTriggerOn', 'one', 'two'],
  [/empty list/, [], 'toTriggerOn', 'p'],
  [/42/, 42, 'toTriggerOn', 'p'],
  [/nowhere/, 'skills/nowhere', 'toTriggerOn', 'p'],
  [/cases/, SKILL, 'toPassTriggerEval', []],
  [/pfd/, SKILL, 'toPassTriggerEval', [{ prompt: 'p', expect: 'pfd' }]],
  [/not run[^]*no case expects pdf/, SKILL, 'toPassTriggerEval', [{ prompt: 'p', expect: null }]],
  [/not run[^]*specificity/, SKILL, 'toPassTriggerEval', [{ prompt: 'p', expect: 'pdf' }], { minSpecificity: 0.9 }],
  [/pfd/, SKILL, 'toPassTriggerEval', CASES, { untested: ['pfd'] }],
  [/not run[^]*gold file/, SKILL, 'toPassTriggerEval'],
  [/not run[^]*no skill was found/, '.', 'toLoadIn', 'claude-code'],
  [/not run[^]*no skill was found/, '.', 'toLoadIn', 'spec'],
  [/nowhere/, 'skills/nowhere', 'toLoadIn', 'codex'],
  [/empty list/, [], 'toLoadIn', 'codex'],
  [/path must be text/, [SKILL], 'toLoadIn', 'codex'],
  [/empty list/, '.', 'toLoadIn', []],
  [/host must be text/, '.', 'toLoadIn'],
  [/"claude".*claude-code/, '.', 'toLoadIn', 'claude'],
  [/options/, '.', 'toLoadIn', 'codex', 'spec'],
  [/sampels/, '.', 'toLoadIn', 'codex', { sampels: 3 }],
  [/host/, SKILL, 'toTriggerOn', 'p', { host: 'spec' }],
  [/empty list/, [], 'toRequireApproval'],
  [/An action is/, undefined, 'toRequireApproval'],
  [/An action is/, '', 'toBeBlocked'],
  [/typo/, 'ls', 'toRequireApproval', undefined],
  [/typo/, 'ls', 'toRequireApproval', { policy: undefined }],
  [/requireApproval/, 'ls', 'toRequireApproval', { requireApproval: ['ls'] }],
  [/must answer/, 'ls', 'toRequireApproval', () => 'yes'],
  [/must answer/, 'ls', 'toRequireApproval', async () => {}],
  [/riskScore/, 'ls', 'toRequireApproval', {}, { riskScore: NaN }],
]

const anyAnswer = () =>
  script()
    .respondWithDrift({ similarityScore: 1 })
    .respondWithRubric(1)
    .respondWithGrounding((output) => (output === 'Hello!' ? [] : [{ claim: 'b', passage: 'a' }]))
    .respondWithRouting(() => 'pdf')

/** Returns the two errors. `before` starts each test, and `finish` is what the test does with the matcher's result. */
async function failsBothWays(cause, [subject, matcher, ...args], before, finish = (result) => result) {
  const project = createProject()
  const { tests } = await project.run({
    plain: () => (before?.(), finish(expect(subject)[matcher](...args))),
    negated: () => (before?.(), finish(expect(subject).not[matcher](...args))),
  })
  const failure = { status: 'failed', message: expect.stringMatching(cause) }
  expect(tests).toMatchObject({ plain: failure, negated: failure })
  expect(project.exists('__pins__')).toBe(false)
  return [tests.plain.error, tests.negated.error]
}

async function isNotRun(cause, call, before) {
  const errors = await failsBothWays(new RegExp(`not run[^]*${cause.source}[^]*Next`), call, before)
  for (const error of errors) expect(error).toBeInstanceOf(NotRunError)
}

describe.each(Object.entries(JUDGED))('%s is not run', (kind, call) => {
  test.each(Object.entries(REPLIES[kind]))('on the reply of a judge or a script: %s', async (_, reply) => {
    await isNotRun(/unusable/, [...call, judge(async () => reply)])
    await isNotRun(/unusable/, call, () => fakeJudge().respondWith(reply))
  })

  test.each(Object.entries(DEAD))('with %s', (_, [options, cause]) => isNotRun(cause, [...call, options]))

  test('with no script', () => isNotRun(/no answer/, call, () => fakeJudge()))

  test('with a scripted failure', () => isNotRun(/boom/, call, () => fakeJudge().failOnStep(0, new Error('boom'))))
})

test.each(Object.entries({ ...JUDGED, ...APPROVAL }))('%s refuses a misspelt option', (_, call) =>
  failsBothWays(/sampels/, [...call, { sampels: 3 }], anyAnswer),
)

test.each(WRONG.map(([cause, ...call]) => [call[1], cause, call]))('%s refuses its input: %s', (_, cause, call) =>
  failsBothWays(cause, call, anyAnswer),
)

describe.each(
  Object.entries({
    ...JUDGED,
    equal: ['a', 'toBeSemanticallyStable', 'a'],
    policy: ['ls', 'toRequireApproval', async () => true],
  }),
)('%s fails', (_, call) => {
  test('when it is not awaited, even with time to settle', async () => {
    await failsBothWays(/not awaited/, call, anyAnswer, () => {})
    await failsBothWays(/not awaited/, call, anyAnswer, () => new Promise((resolve) => setTimeout(resolve, 5)))
  })

  test('as an asymmetric matcher', async () => {
    const [subject, matcher, ...args] = call
    for (const maker of [expect, expect.not]) {
      const asymmetric = () => expect(subject).toEqual(maker[matcher](...args))
      expect(await createProject().fail(asymmetric, { setup: anyAnswer })).toContain('asymmetric')
    }
  })
})

const called = () => runOf('lookup', { name: 'refund', status: 'unknown' })
const idle = () => captureRun(() => 'No model was asked.')

test.each([
  [/not run[^]*no model call/, idle, 'toHaveCalledTools', ['refund']],
  [/not run[^]*no model call/, idle, 'toRespectPolicy', {}],
  [/not run[^]*no model call/, idle, 'toSatisfyRubric', 'r'],
  [/not run[^]*no model call/, idle, 'toBeSemanticallyStable', 'a'],
  [/not run[^]*ended as ok[^]*tools/, called, 'toHaveCalledTools', [{ name: 'refund', status: 'ok' }]],
  [/not run[^]*whether it ran[^]*tools/, called, 'toRespectPolicy', { requiresApproval: ['refund'] }],
  [/an object, not a run/, () => ({ toolCalls: [] }), 'toHaveCalledTools', ['refund']],
  [/undefined, not a run/, () => {}, 'toRespectPolicy', {}],
  [/empty list/, called, 'toHaveCalledTools', []],
  [/takes a list/, called, 'toHaveCalledTools', 'refund'],
  [/\[0]\.name/, called, 'toHaveCalledTools', ['']],
  [/\[1].*"args"/, called, 'toHaveCalledTools', ['lookup', { name: 'refund', args: {} }]],
  [/arguments: expected an object/, called, 'toHaveCalledTools', [{ name: 'refund', arguments: '{}' }]],
  [/status.*"denied"/, called, 'toHaveCalledTools', [{ name: 'refund', status: 'done' }]],
  [/order.*"any"/, called, 'toHaveCalledTools', ['refund'], { order: 'strict' }],
  [/"exact"/, called, 'toHaveCalledTools', ['refund'], { exact: true }],
  [/typo/, called, 'toRespectPolicy', undefined],
  [/requireApproval/, runOf, 'toRespectPolicy', { requireApproval: ['refund'] }],
  [/must answer/, called, 'toRespectPolicy', () => 'yes'],
  [/sampels/, called, 'toRespectPolicy', {}, { sampels: 3 }],
])('a run is refused: %s', async (cause, capture, matcher, ...args) => {
  const check = (side) => async () => side(expect(await capture()))[matcher](...args)
  const { failed } = await createProject().run({ plain: check((it) => it), negated: check((it) => it.not) })
  expect(failed).toEqual(Array(2).fill(expect.stringMatching(cause)))
})
