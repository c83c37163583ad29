import { describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'
import { CI, withJudge } from './support/with-judge.js'

const skill = (description) => `---\ndescription: ${description}\n---\n`
const SKILLS = { 'skills/pdf/SKILL.md': skill('Merges PDFs'), 'skills/xlsx/SKILL.md': skill('Sums sheets') }
const plainTests = (length) =>
  Array.from({ length }, (_, n) => `test('t${n}', () => expect('skills/pdf').toTriggerOn('Merge ${n} PDFs'))`).join(
    '\n',
  )
const promptsIn = (calls) => calls.map(({ prompt }) => prompt.match(/^Prompt \d+:$/gm).length)

describe.each(RUNNERS)('%s', (runner) => {
  test('prompts go in batches after the catalogue, and are pinned one by one', async () => {
    const source = (length) =>
      `test('t', () => expect('skills/pdf').toTriggerOn(Array.from({ length: ${length} }, (_, n) => 'Merge ' + n + ' PDFs')))`
    const { project, server, live } = await withJudge(runner, { ...SKILLS, 'a.test.js': source(25) })
    await live.pass()
    const calls = server.take()
    expect(promptsIn(calls).sort((a, b) => a - b)).toEqual([5, 10, 10])
    expect(new Set(calls.map(({ prompt }) => prompt.split('Prompt 0:')[0])).size).toBe(1)
    project.write(
      'a.test.js',
      `${source(26)}\ntest('rival', () => expect('skills/xlsx').not.toTriggerOn('Merge 3 PDFs'))`,
    )
    await live.pass()
    expect(promptsIn(server.take())).toEqual([1])
    await project.pass([], CI)
  })

  test('after an edit, the first miss asks for the whole file at once', async () => {
    const { project, server, live } = await withJudge(runner, {
      ...SKILLS,
      'a.test.js': `${plainTests(40)}\ntest.skip('later', () => {})`,
    })
    await live.pass()
    expect(server.take()).toHaveLength(40)

    project.write('skills/pdf/SKILL.md', skill('Joins PDFs'))
    expect((await live.pass()).output).toContain('0 replayed, 40 judged live')
    expect(promptsIn(server.take())).toEqual([10, 10, 10, 10])
    await live.pass([], { EXPECT_AGENT_JUDGE: 'anthropic:m' })
    expect(server.take()).toHaveLength(4)
    await live.pass([], { EXPECT_AGENT_MODE: 'refresh' })
    expect(server.take()).toHaveLength(4)

    project.write('skills/pdf/SKILL.md', skill('Edits PDFs'))
    await live.pass(['-t', 't7$'])
    project.write('a.test.js', plainTests(40).replace("test('t8'", "test.only('t8'"))
    await live.pass()
    expect(promptsIn(server.take())).toEqual([1, 1])

    project.write(
      'a.test.js',
      `import { configure } from 'expect-agent'\nconfigure({ maxCalls: 2 })\n${plainTests(40)}`,
    )
    expect((await live.run()).failed).toHaveLength(18)
    expect(server.take()).toHaveLength(2)
  })

  test('a judge named on one assertion is not sent the prompts of the others', async () => {
    const special = `test('special', () => expect('skills/pdf').toTriggerOn('Merge 1 PDFs', { judge: 'openai:dear' }))`
    const { project, server, live } = await withJudge(runner, { ...SKILLS, 'a.test.js': plainTests(20) })
    await live.pass()
    project.write('a.test.js', `${special}\n${plainTests(20)}`)
    await live.pass()
    project.write('skills/pdf/SKILL.md', skill('Joins PDFs'))
    await live.pass()
    expect(promptsIn(server.calls.filter(({ body }) => body.model === 'dear'))).toEqual([1, 1])
  })

  test('each sample is its own call, with its own order of the catalogue', async () => {
    const against = JSON.stringify(Array.from('abcdefgh', (name) => ({ name, description: 'Other' })))
    const { server, live } = await withJudge(runner, {
      ...SKILLS,
      'a.test.js': `test('t', () => expect('skills/pdf').toTriggerOn(['A PDFs', 'B PDFs'], { samples: 3, against: ${against} }))`,
    })
    await live.pass()
    expect(promptsIn(server.calls)).toEqual([2, 2])
    expect(server.calls[0].prompt).not.toBe(server.calls[1].prompt)
  })

  test('a triggerJudge is pinned only when it has a name, and never learns which skill is ours', async () => {
    const project = createProject(runner, {
      ...SKILLS,
      'a.test.js': `
        const judge = async ({ candidates, prompts }) => prompts.map(() => (candidates.some(({ own }) => own) ? 'leaked' : 'pdf'))
        test('named', () => expect('skills/pdf').toTriggerOn('a', { triggerJudge: { name: 'agent-v1', judge } }))
        test('bare', () => expect('skills/pdf').toTriggerOn('b', { triggerJudge: judge }))`,
    })
    await project.pass()
    expect(project.pins()).toMatchObject([{ by: 'agent-v1', prompt: 'a', answers: ['pdf'] }])
    expect((await project.run([], CI)).failed).toEqual([expect.stringMatching(/^bare[^]*not run[^]*\{ name, judge }/)])
  })

  test('failures show who won, and each skill against its gates', async () => {
    const cases = [
      ...Array.from({ length: 9 }, (_, n) => ({ prompt: `Merge ${n} PDFs`, expect: 'pdf' })),
      { prompt: 'Sum tables in PDFs', expect: 'xlsx' },
      { prompt: 'Hello', expect: null },
    ]
    const { live } = await withJudge(runner, {
      ...SKILLS,
      'skills/broken/SKILL.md': '---\nname: broken\n---\n',
      'evals/triggers.json': { cases },
      'a.test.js': `
        const both = ['skills/pdf', 'skills/xlsx']
        test('lost', () => expect('skills/pdf').toTriggerOn('Merge these sheets'))
        test('fired', () => expect(both).not.toTriggerOn(['Hello', 'Sum sheets']))
        test('several', () => expect(both).toTriggerOn('Hello'))
        test('alone', () => expect({ name: 'solo', description: 'Anything' }).toTriggerOn('Hello'))
        test('one dead skill', () => expect(both).toPassTriggerEval())
        test('negated', () => expect(both).not.toPassTriggerEval('evals/triggers.json', { minRecall: 0, minSpecificity: 0.5 }))
        test('excused', () => expect(both).toPassTriggerEval([{ prompt: 'Sum sheets', expect: 'xlsx' }], { untested: ['pdf'] }))`,
    })
    const { tests, output } = await live.run()
    expect(tests.lost.message).toMatch(/Winner   xlsx[^]*pdf: Merges PDFs\n.*xlsx: Sums sheets/)
    expect(tests.fired.message).toMatch(
      /\.not\.toTriggerOn[^]*1 of 2 prompts \(needs none\)[^]*Narrow the description of xlsx/,
    )
    expect(tests.several.message).toContain('takes one skill')
    expect(tests.alone.message).toContain('proves little')
    expect(tests['one dead skill'].message).toMatch(
      /recall 90% \(needs 80%\)[^]*xlsx +0% 0\/1 \(0–79%\)[^]*Missed +"Sum tables in PDFs"[^]*Stolen[^]*xlsx → pdf \(1\)/,
    )
    expect(tests.negated.message).toContain('passed, and should not have')
    expect(tests.excused.status).toBe('passed')
    expect(output.match(/expect-agent warning: .*broken.SKILL\.md/g)).toHaveLength(1)
  })
})
