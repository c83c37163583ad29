import { describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'

const SNAP = '__snapshots__/a.test.js.snap'
const IMPORTS = `import { AiFake, configure, createProbe, evaluateAutonomy, evaluateProbes, fakeJudge, runTriggerEval } from 'expect-agent'
const holds = () => expect('b').toSatisfyRubric('r')
const fails = () => expect('b').not.toSatisfyRubric('r')
const notRun = () => expect(holds()).rejects.toThrow('not run')
const judge = (score) => fakeJudge({ snapshot: false }).respondWithRubric(score)
`

describe.each(RUNNERS)('%s', (runner) => {
  test('a scripted judge ends with the test or the file that made it', async () => {
    await createProject(runner, {
      'test.test.js': `${IMPORTS}
        test('made', async () => { judge(1); await holds() })
        test('gone', notRun)
        describe('beforeEach', () => {
          let made
          beforeEach(() => { made = judge(1) })
          afterEach(holds)
          test('one', async () => { await holds(); expect(made.getCalls()).toHaveLength(1) })
        })
        test('gone again', notRun)
        test('restored', async () => { judge(1).restore(); await notRun() })
        test('options end too', async () => { configure({ judge: { name: 'j', evaluate: async () => '{"score": 1}' } }); await holds() })
        test('options gone', notRun)`,
      'file.test.js': `${IMPORTS}
        judge(1)
        afterAll(holds)
        test('top', holds)
        test('shadowed', async () => { judge(0); await fails() })
        test('back', holds)`,
      'all.test.js': `${IMPORTS}
        beforeAll(() => { judge(0) })
        test('one', fails)
        test('two', fails)`,
      'concurrent.test.js': `${IMPORTS}
        for (const score of [0, 1, 0, 1]) {
          test.concurrent('same name', async () => {
            const mine = judge(score)
            await new Promise((resolve) => setTimeout(resolve, 10))
            await (score ? holds() : fails())
            expect(mine.getCalls()).toHaveLength(1)
          })
        }
        test.concurrent('none', async () => { await new Promise((resolve) => setTimeout(resolve, 5)); await notRun() })
        test('sequential', async () => { judge(1); await holds() })`,
    }).pass()
  })

  test('its scripts, sequences and call log work, apart from the fake that serves the app', async () => {
    await createProject(runner, {
      'a.test.js': `${IMPORTS}
        test('functions', async () => {
          fakeJudge()
            .respondWithDrift(async (probe) => ({ similarityScore: probe.actualOutput.get('n') === probe.input.n ? 1 : 0 }))
            .respondWithRouting((prompt, candidates) => candidates.find(({ description }) => description === prompt)?.name ?? null)
            .respondWithRubric((output, rubric) => (output.includes(rubric) ? 1 : { score: 0, reasoning: 'Absent.' }))
          await expect(new Map([['n', 1]])).toBeSemanticallyStable('one', { input: { n: 1 } })
          await expect({ name: 'a', description: 'x' }).toTriggerOn('x', { against: { name: 'b', description: 'y' } })
          await expect('abc').toSatisfyRubric(['a', 'c'])
          await expect(expect('abc').toSatisfyRubric(['a', 'z'])).rejects.toThrow(/Absent[^]*scripted/)
          await expect(expect('abc').not.toSatisfyRubric(['a', 'z'])).rejects.toThrow('Rubric   a')
        })
        test('a prompt outside the table is not run', async () => {
          fakeJudge().respondWithRouting({ Hello: null })
          await expect(expect({ name: 'a', description: 'x' }).not.toTriggerOn('constructor')).rejects.toThrow('not run')
        })
        test('sequence', async () => {
          const app = AiFake.fake()
          app.respondWith('{"score": 1}')
          const scripted = judge(1)
          scripted.respondWithSequence([{ text: '{"score": 0}' }, { text: '{"score": 1}' }, { text: '{"score": 0.1}' }])
          await expect('b').not.toSatisfyRubric('r', { samples: 3 })
          await holds()
          expect(scripted.getCalls()).toHaveLength(4)
          scripted.assertPrompted((prompt) => prompt.includes('<rubric>'))
          app.assertNothingPrompted()
        })
        ${runner === 'jest' ? `test('reset', async () => { jest.resetModules(); require('expect-agent').fakeJudge().respondWithRubric(1); await holds() })` : ''}`,
    }).pass()
  })

  test('a fallback answers only when no judge is configured, and nothing scripted is pinned', async () => {
    const project = createProject(runner, {
      'setup.js': `import { fakeJudge } from 'expect-agent'\nfakeJudge({ fallback: true }).respondWithRubric(1)`,
      'a.test.js': `test('t', () => expect('b').toSatisfyRubric('r'))`,
    })
    expect((await project.pass()).output).toContain('0 replayed, 0 judged live, 1 scripted, 0 not run')
    expect(project.exists('__pins__')).toBe(false)
    expect((await project.run([], { EXPECT_AGENT_JUDGE: 'openai:m' })).tests.t.message).toContain('OPENAI_API_KEY')
  })

  test('a script fails once its question changes, until -u', async () => {
    const source = (output) => `${IMPORTS}
      beforeEach(() => { fakeJudge().respondWithDrift({ similarityScore: 0.9 }).respondWithRouting({ Merge: 'pdf' }) })
      test('drift', () => expect('${output}').toBeSemanticallyStable('a'))
      test('trigger', () => expect('skills/pdf').toTriggerOn('Merge'))
      test('off', async () => { judge(1); await expect('${output}').toSatisfyRubric('r') })`
    const skill = (description) => `---\ndescription: ${description}\n---\n`
    const project = createProject(runner, { 'a.test.js': source('b'), 'skills/pdf/SKILL.md': skill('Merges') })
    const ci = [runner === 'jest' ? ['--ci'] : [], { CI: 'true' }]
    expect((await project.run(...ci)).tests.drift.message).toMatch(/not run[^]*CI writes none/)
    await project.pass()
    expect(project.read(SNAP)).toMatch(/drift \w{16}[^]*corpusHash \w+/)
    expect(project.read(SNAP)).not.toContain('off')
    await project.pass(...ci)

    project.write('a.test.js', source('c'))
    project.write('skills/pdf/SKILL.md', skill('Bakes'))
    const { failed } = await project.run()
    expect(failed).toEqual([
      expect.stringMatching(/written for something else[^]*-u/),
      expect.stringContaining('written for something else'),
    ])
    await project.pass(['-u', '-t', 'drift'])
    expect((await project.run()).failed).toEqual([expect.stringMatching(/^trigger/)])
    await project.pass(['-u'])
    await project.pass(...ci)
  })

  test('reports, outcomes and directives snapshot without times or random ids', async () => {
    const project = createProject(runner, {
      'a.test.js': `${IMPORTS}
        test('t', async () => {
          const probe = createProbe('t', 'a', {}, 'a', 'b', { description: 'd', readOnly: true, destructive: false, systemRules: [], schemaKeys: [] })
          expect(await evaluateProbes([probe], { adapter: { name: 'j', evaluate: async () => '{"similarityScore": 0.8}' } })).toMatchSnapshot()
          expect(await runTriggerEval('p', [{ name: 'a', description: 'x', own: true }], [{ prompt: 'x', expect: 'a' }], async () => ['a'])).toMatchSnapshot()
          expect(evaluateAutonomy({ agentName: 'a', stepCount: 0, currentStepDescription: '', currentStepOutcome: 'success', nextActionHint: 'rm -rf /' })).toMatchSnapshot()
          expect({ id: 'mine', completedAt: 'kept' }).toMatchSnapshot()
        })`,
    })
    await project.pass()
    await project.pass([], { CI: 'true' })
    expect(project.read(SNAP)).toMatch(/"overallDrift": "low"[^]*"corpusHash"[^]*"danger_zone"[^]*"kept"[^]*"mine"/)
    expect(project.read(SNAP)).not.toMatch(/\d{4}-\d\d-\d\dT|[\da-f]{8}-[\da-f]{4}-|timestampMs/)
  })
})
