import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'

// Each case becomes a real test in a child run, once plain and once under `.not`, and both must fail.

const SKILL = `{ name: 'pdf', description: 'Merges PDFs' }`
const CASES = `[{ prompt: 'Merge these', expect: 'pdf' }, { prompt: 'Hello', expect: null }]`
/** The subject and the call, with `$` where options go. */
const JUDGED = {
  drift: [`'b'`, `toBeSemanticallyStable('a', $)`],
  probes: [`[probe]`, `toBeSemanticallyStable($)`],
  rubric: [`'b'`, `toSatisfyRubric('Is polite', $)`],
  trigger: [SKILL, `toTriggerOn(['Merge these', 'Hello'], $)`],
  eval: [SKILL, `toPassTriggerEval(${CASES}, $)`],
}
const APPROVAL = { approval: [`'git push'`, `toRequireApproval({}, $)`], blocked: [`'git push'`, `toBeBlocked({}, $)`] }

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
  'verdict only in think': `<think>${yes}</think> Done.`,
})
const scoreReplies = (field) => ({
  ...unusable(scored(field)(0.9), scored(field)(0.1)),
  ...unusableScores(scored(field)),
})
const routeReplies = {
  ...unusable(verdicts('pdf', 'pdf'), verdicts(null, null)),
  'invented name': verdicts('pdf', 'docx'),
  'missing index': verdicts('pdf'),
  'extra index': verdicts('pdf', null, null),
}
const REPLIES = {
  drift: scoreReplies('similarityScore'),
  probes: scoreReplies('similarityScore'),
  rubric: scoreReplies('score'),
  trigger: routeReplies,
  eval: routeReplies,
}

const DEAD = {
  'no judge': ['{}', /no judge/],
  'a judge that rejects': [`{ judge: { name: 'rejects', evaluate: async () => { throw new Error('down') } } }`, /down/],
  'a judge that throws at once': [`{ judge: { name: 'throws', evaluate() { throw 'down' } } }`, /down/],
  'a judge that answers nothing': [`{ judge: { name: 'silent', evaluate: async () => {} } }`, /not text/],
  'a judge that hangs': [
    `{ timeout: 5, judge: { name: 'hangs', evaluate: () => new Promise(() => {}) } }`,
    /timed out/,
  ],
  'a missing pin': [`{ mode: 'replay', judge: 'openai:m' }`, /no pinned verdict/],
  'a missing key': [`{ judge: 'openai:m' }`, /OPENAI_API_KEY is not set/],
  'a spent budget': [`{ maxCalls: 0, judge: { name: 'unpaid', evaluate: async () => '' } }`, /maxCalls/],
}

const WRONG = [
  ['undefined', `toBeSemanticallyStable('a')`, /output is undefined/],
  [`Promise.resolve('a')`, `toBeSemanticallyStable('a')`, /await/],
  [`{ text: Promise.resolve('a') }`, `toBeSemanticallyStable('a')`, /promise/],
  [`() => 'a'`, `toSatisfyRubric('r')`, /function/],
  [`new WeakMap()`, `toBeSemanticallyStable(new WeakMap())`, /cannot be read/],
  [`'a'`, `toBeSemanticallyStable(undefined)`, /baseline is undefined/],
  [`'a'`, `toBeSemanticallyStable()`, /needs a baseline/],
  [`'a'`, `toBeSemanticallyStable({ maxDrift: 'none' })`, /needs a baseline/],
  [`'a'`, `toBeSemanticallyStable({ input: 'hi', maxDrift: 'nnoe' })`, /looks like options/],
  [`[]`, `toBeSemanticallyStable()`, /empty list/],
  [`[]`, `toBeSemanticallyStable({ maxDrift: 'none' })`, /empty list/],
  [`[probe, 'a']`, `toBeSemanticallyStable()`, /Item 1/],
  [`'a'`, `toBeSemanticallyStable('b', { maxDrift: 'tiny' })`, /maxDrift/],
  [`'a'`, `toBeSemanticallyStable('b', { contract: { rules: ['x'] } })`, /rules/],
  [`'a'`, `toBeSemanticallyStable('b', { thresholds: { highDriftThreshold: NaN } })`, /highDriftThreshold/],
  [`'x'.repeat(2 ** 20 + 1)`, `toBeSemanticallyStable('a')`, /1 MB/],
  [`'a'`, `toBeSemanticallyStable('é'.repeat(2 ** 19 + 1))`, /1 MB/],
  [`Array(1e9)`, `toSatisfyRubric('r')`, /1 MB/],
  [SKILL, `toTriggerOn('x'.repeat(2 ** 20 + 1))`, /1 MB/],
  [`'a'`, `toSatisfyRubric([])`, /empty list/],
  [`'a'`, `toSatisfyRubric(' ')`, /not empty/],
  [`'a'`, `toSatisfyRubric('r', { threshold: 80 })`, /threshold/],
  [SKILL, `toTriggerOn([])`, /empty list/],
  [SKILL, `toTriggerOn(undefined)`, /must be text/],
  [SKILL, `toTriggerOn('one', 'two')`, /options/],
  [`[]`, `toTriggerOn('p')`, /empty list/],
  [`42`, `toTriggerOn('p')`, /42/],
  [`'skills/nowhere'`, `toTriggerOn('p')`, /nowhere/],
  [SKILL, `toPassTriggerEval([])`, /cases/],
  [SKILL, `toPassTriggerEval([{ prompt: 'p', expect: 'pfd' }])`, /pfd/],
  [SKILL, `toPassTriggerEval([{ prompt: 'p', expect: null }])`, /not run[^]*no case expects pdf/],
  [SKILL, `toPassTriggerEval([{ prompt: 'p', expect: 'pdf' }], { minSpecificity: 0.9 })`, /not run[^]*specificity/],
  [SKILL, `toPassTriggerEval(${CASES}, { untested: ['pfd'] })`, /pfd/],
  [SKILL, `toPassTriggerEval()`, /not run[^]*gold file/],
  [`[]`, `toRequireApproval()`, /empty list/],
  [`undefined`, `toRequireApproval()`, /An action is/],
  [`''`, `toBeBlocked()`, /An action is/],
  [`'ls'`, `toRequireApproval(undefined)`, /typo/],
  [`'ls'`, `toRequireApproval({ policy: undefined })`, /typo/],
  [`'ls'`, `toRequireApproval({ requireApproval: ['ls'] })`, /requireApproval/],
  [`'ls'`, `toRequireApproval(() => 'yes')`, /must answer/],
  [`'ls'`, `toRequireApproval(async () => {})`, /must answer/],
  [`'ls'`, `toRequireApproval({}, { riskScore: NaN })`, /riskScore/],
]

const CONTEXTS = {
  plain: (name, call) => `test(${name}, async () => { await ${call} })`,
  concurrent: (name, call) => `test.concurrent(${name}, async () => { await ${call} })`,
  returned: (name, call) => `test(${name}, () => ${call})`,
  soft: (name, call) => `test(${name}, async () => { await ${call.replace('expect(', 'expect.soft(')} })`,
  resolves: (name, call) =>
    `test(${name}, async () => { await ${call.replace(/^expect\((.*?)\)\./, 'expect(Promise.resolve($1)).resolves.')} })`,
  'fake timers': (name, call) => `test(${name}, async () => { vi.useFakeTimers(); await ${call} })`,
}

function build(runner) {
  const cases = []
  const both = (title, [subject, call], options, cause, context = CONTEXTS.plain, before = '') => {
    for (const not of ['', '.not']) {
      const name = `${title}${not}`
      const source = context(JSON.stringify(name), `expect(${subject})${not}.${call.replace('$', options)}`)
      cases.push({ name, cause, source: source.replace('=> { ', `=> { ${before} `) })
    }
  }
  const notRun = (cause) => new RegExp(`not run[^]*${cause.source}[^]*Next`)
  const anyAnswer = `fakeJudge({ snapshot: false }).respondWithDrift({ similarityScore: 1 }).respondWithRubric(1).respondWithRouting(() => 'pdf');`

  for (const [kind, call] of Object.entries(JUDGED)) {
    for (const [fault, reply] of Object.entries(REPLIES[kind])) {
      const text = JSON.stringify(reply)
      both(`${kind}: ${fault}`, call, `{ judge: { name: 'j', evaluate: async () => ${text} } }`, notRun(/unusable/))
      both(
        `${kind}: scripted ${fault}`,
        call,
        '{}',
        notRun(/unusable/),
        CONTEXTS.plain,
        `fakeJudge().respondWith(${text});`,
      )
    }
    both(`${kind}: unscripted`, call, '{}', notRun(/no answer/), CONTEXTS.plain, 'fakeJudge();')
    both(
      `${kind}: scripted failure`,
      call,
      '{}',
      notRun(/boom/),
      CONTEXTS.plain,
      `fakeJudge().failOnStep(0, new Error('boom'));`,
    )
    for (const [fault, [options, cause]] of Object.entries(DEAD)) {
      for (const [name, context] of Object.entries(CONTEXTS)) {
        if (name !== 'soft' || runner === 'vitest')
          both(`${kind}: ${fault}, ${name}`, call, options, notRun(cause), context)
      }
    }
  }
  for (const [kind, call] of Object.entries({ ...JUDGED, ...APPROVAL })) {
    both(`${kind}: a misspelt option`, call, '{ sampels: 3 }', /sampels/, CONTEXTS.plain, anyAnswer)
  }
  for (const [kind, call] of Object.entries({
    ...JUDGED,
    equal: [`'a'`, `toBeSemanticallyStable('a')`],
    policy: [`'ls'`, 'toRequireApproval(async () => true)'],
  })) {
    const forgot =
      (modifier, wait, expectation = 'expect(') =>
      (name, text) =>
        `test${modifier}(${name}, async () => { ${text.replace('expect(', expectation)}; ${wait} })`
    const pause = 'await new Promise((resolve) => setTimeout(resolve, 5))'
    both(`${kind}: no await`, call, '{}', /not awaited/, forgot('', ''), anyAnswer)
    both(`${kind}: no await, but time to settle`, call, '{}', /not awaited/, forgot('', pause), anyAnswer)
    both(`${kind}: no await, concurrent`, call, '{}', /not awaited/, forgot('.concurrent', pause), anyAnswer)
    if (runner === 'vitest')
      both(`${kind}: no await, soft`, call, '{}', /not awaited/, forgot('', pause, 'expect.soft('), anyAnswer)
    const asymmetric = (name, text) =>
      `test(${name}, async () => { expect(${call[0]}).toEqual(expect${text.slice(`expect(${call[0]})`.length)}) })`
    both(`${kind}: asymmetric`, call, '{}', /asymmetric/, asymmetric, anyAnswer)
  }
  for (const [subject, call, cause] of WRONG)
    both(`${subject} ${call}`, [subject, call], '', cause, CONTEXTS.plain, anyAnswer)
  return cases
}

const PRELUDE = `import { createProbe, fakeJudge } from 'expect-agent'
const probe = createProbe('t', 'a', {}, 'a', 'b', { description: undefined, readOnly: false, destructive: false, systemRules: [], schemaKeys: [] })
afterEach(() => { vi.useRealTimers() })
test('the control passes', async () => { fakeJudge({ snapshot: false }).respondWithDrift({ similarityScore: 1 }); await expect(probe).toBeSemanticallyStable() })`

const SETTINGS = {
  node: { vitest: {}, jest: {}, prelude: '' },
  'jsdom and retries': {
    vitest: { environment: 'jsdom', retry: 1 },
    jest: { testEnvironment: 'jsdom' },
    prelude: 'if (typeof jest === "object") jest.retryTimes(1)',
  },
}

describe.each(RUNNERS)('%s', (runner) => {
  describe.each(Object.keys(SETTINGS))('%s', (setting) => {
    const cases = build(runner)
    let project, result
    beforeAll(async () => {
      // Apart, because jest 29 starts concurrent tests beside the others, where their fake timers would reach them.
      const file = (concurrent) =>
        [
          SETTINGS[setting].prelude,
          PRELUDE,
          ...cases.map(({ source }) => source).filter((source) => source.startsWith('test.concurrent') === concurrent),
        ].join('\n')
      project = createProject(
        runner,
        { 'a.test.js': file(false), 'b.test.js': file(true) },
        { config: SETTINGS[setting][runner] },
      )
      result = await project.run()
    })

    test(`each of ${cases.length} unchecked assertions fails, and says why`, () => {
      const wrong = cases.filter(
        ({ name, cause }) => result.tests[name]?.status !== 'failed' || !cause.test(result.tests[name].message),
      )
      expect(
        wrong.slice(0, 10).map(({ name }) => [name, result.tests[name]]),
        result.output.slice(0, 1000),
      ).toEqual([])
    })

    test('the run itself is sound, and pins nothing', () => {
      expect(result.tests['the control passes'].status).toBe('passed')
      expect(result.output).not.toMatch(/Unhandled/i)
      expect(project.exists('__pins__')).toBe(false)
    })
  })

  test('every way of waiting for an assertion counts as awaiting it', async () => {
    const call = `expect('a').toBeSemanticallyStable('a')`
    const failing = `expect('a').not.toBeSemanticallyStable('a')`
    await createProject(runner, {
      'a.test.js': `
        import { NotRunError } from 'expect-agent'
        beforeAll(async () => { await ${call} })
        afterEach(async () => { await ${call} })
        afterAll(async () => { await ${call} })
        test('all', async () => { await Promise.all([${call}, ${call}]) })
        test('later', async () => { const pending = ${call}; await new Promise((resolve) => setTimeout(resolve, 5)); await pending })
        test('callback', () => new Promise((resolve) => { ${call}.then(resolve) }))
        test('finally', async () => { await ${call}.finally(() => {}) })
        test('rejects', async () => { await expect(${failing}).rejects.toThrow('needs under 0.75') })
        test('caught', async () => {
          const error = await expect('a').toSatisfyRubric('b').catch((thrown) => thrown)
          expect(error).toBeInstanceOf(NotRunError)
          expect(error.stack).toContain('a.test.js')
        })
        test('counted', async () => { expect.hasAssertions(); await ${call} })
        test('sync matchers may be asymmetric', () => { expect({ a: 'git push -f', b: 'ls' }).toEqual({ a: expect.toRequireApproval(), b: expect.not.toRequireApproval() }) })`,
    }).pass()
  })

  test('a forgotten await outside a test fails the file', async () => {
    const { code, output } = await createProject(runner, {
      'a.test.js': `beforeAll(() => { expect('a').toBeSemanticallyStable('a') }); test('t', () => {})`,
    }).run()
    expect(code).toBe(1)
    expect(output).toContain('not awaited')
  })
})
