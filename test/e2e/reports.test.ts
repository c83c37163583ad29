import { describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'
import { CI, driftTests, withJudge } from './support/with-judge.js'

const FILES = {
  'a.test.js': `${driftTests(1, 2)}\ntest('changed', () => expect('<b>Refund</b> of 400').toBeSemanticallyStable('Refund of 40'))`,
  'b.test.js': `
    import { fakeJudge } from 'expect-agent'
    test('scripted', async () => { fakeJudge().respondWithRubric(1); await expect('a').toSatisfyRubric('Is polite') })
    test('unjudged', () => expect('a').toSatisfyRubric('r', { judge: 'anthropic:m', mode: 'replay' }))
    test('approval', () => { expect('git push --force').toRequireApproval() })`,
}
const LINE = 'expect-agent: 0 replayed, 3 judged live, 1 scripted, 1 not run; 3 calls, 30 tokens'
const closingLines = (output) => output.match(/^expect-agent: \d+ replayed.*/gm)

describe.each(RUNNERS)('%s', (runner) => {
  test('one line, one summary and one page cover all workers', async () => {
    const { project, live } = await withJudge(runner, FILES, { options: { report: 'out/report.html' } })
    const { output } = await live.run(['--maxWorkers=2'], { GITHUB_STEP_SUMMARY: project.path('summary.md') })
    expect(closingLines(output)).toEqual([LINE])
    expect(project.read('summary.md')).toMatch(/3 judged live[^]*changed[^]*update the baseline/)
    const page = project.read('out/report.html')
    for (const text of ['A number changed.', 'Is polite', 'git push --force', 'EXPECT_AGENT_MODE=record'])
      expect(page).toContain(text)
    expect(page).not.toContain('<b>Refund')
  })

  test('a run that judged nothing says nothing', async () => {
    const project = createProject(runner, {
      'a.test.js': `test('t', async () => { await expect('a').toBeSemanticallyStable('a'); expect('ls').not.toBeBlocked() })`,
    })
    expect((await project.pass()).output).not.toContain('expect-agent')
  })

  test('progress shows on a terminal, and not in CI or a pipe', async () => {
    const { project, live } = await withJudge(
      runner,
      {
        'a.test.js': driftTests(1),
        'tty.cjs': `
      for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { isTTY: true, columns: 80, rows: 24, getWindowSize: () => [80, 24] })`,
      },
      { delay: 5000 },
    )
    const terminal = { NODE_OPTIONS: `--require ${project.path('tty.cjs')}`, EXPECT_AGENT_MODE: 'refresh' }
    const runs = await Promise.all(
      [terminal, { ...terminal, ...CI }, { EXPECT_AGENT_MODE: 'refresh' }].map((env) => live.pass([], env)),
    )
    expect(runs.map(({ output }) => output.includes('0 of 1 judge calls done'))).toEqual([true, false, false])
  })
})

describe.runIf(RUNNERS.includes('vitest'))('vitest', () => {
  test('verdicts are annotations', async () => {
    const { live } = await withJudge('vitest', FILES)
    const { output } = await live.run(['--reporter=verbose'])
    expect(output).toContain('toBeSemanticallyStable: drift low (0.90, needs 0.75); openai:m, judged live')
    expect(output).toContain('toSatisfyRubric: score 1.00 (needs 0.75); scripted')
  })

  test('shards merge', async () => {
    const { project, live } = await withJudge('vitest', FILES, { options: { report: 'report.html' } })
    for (const shard of ['1/2', '2/2']) await live.run([`--shard=${shard}`, '--reporter=blob'])
    project.remove('report.html')
    const merge = project.spawn(['run', '--merge-reports'])
    await merge.exited
    expect(closingLines(merge.output()), merge.output()).toEqual([LINE])
    expect(project.read('report.html')).toMatch(/A number changed[^]*Is polite/)
  })

  test('projects share one line, each with its own root and judge', async () => {
    const config = (judge) =>
      `import { expectAgent } from 'expect-agent/plugin'\nexport default { plugins: [expectAgent({ judge: '${judge}' })], test: { globals: true } }`
    const routed = `test('t', () => expect('skills/pdf').toTriggerOn('Merge PDFs'))`
    const { project, live } = await withJudge('vitest', {
      'vitest.config.js': config('openai:root').replace(
        'globals: true',
        `globals: true, projects: ['packages/*', { extends: true, test: { name: 'inline', include: ['*.test.js'] } }]`,
      ),
      'a.test.js': driftTests(1),
      'packages/one/vitest.config.js': config('anthropic:one'),
      'packages/one/skills/pdf/SKILL.md': '---\ndescription: Merges PDFs\n---\n',
      'packages/one/a.test.js': routed,
    })
    expect(closingLines((await live.pass()).output)).toEqual([expect.stringContaining('2 judged live')])
    expect([project.pins()[0].by, project.pins('packages/one/a.test.js')[0].by]).toEqual([
      'openai:root',
      'anthropic:one',
    ])
  })

  test.each([
    { isolate: false, maxWorkers: 1 },
    { pool: 'threads' },
    { pool: 'vmThreads' },
    { setupFiles: ['expect-agent/vitest'] },
  ])('works with %j', async (config) => {
    const forgot = `test('forgot', () => { expect('a').toBeSemanticallyStable('a') })`
    const files = {
      'a.test.js': `${driftTests(1)}\n${forgot}`,
      'b.test.js': `import { fakeJudge } from 'expect-agent'\nfakeJudge().respondWithDrift({ similarityScore: 1 })\n${driftTests(2)}`,
      'c.test.js': `${driftTests(3)}\n${forgot}`,
    }
    const { live } = await withJudge('vitest', files, { config })
    const { failed, output } = await live.run()
    expect(failed, output).toEqual(Array(2).fill(expect.stringContaining('not awaited')))
    expect(closingLines(output)).toEqual([expect.stringContaining('2 judged live, 1 scripted')])
  })

  test('a plugin that reaches no project says so', async () => {
    const files = {
      'packages/one/package.json': {},
      'packages/one/a.test.js': `import { test } from 'vitest'\ntest('t', () => {})`,
    }
    const { output } = await createProject('vitest', files, { config: { projects: ['packages/*'] } }).pass()
    expect(output).toContain('only in the root config')
  })

  test('the setup file works without the plugin', async () => {
    const config = `export default { test: { globals: true, setupFiles: ['expect-agent/vitest'] } }`
    const { project, live } = await withJudge('vitest', { 'vitest.config.js': config, 'a.test.js': driftTests(1) })
    await live.pass([], { EXPECT_AGENT_JUDGE: 'openai:m' })
    expect(project.pins()).toHaveLength(1)
  })
})

test.runIf(RUNNERS.includes('jest'))(
  'the jest reporter takes the report path, and the matchers work without it',
  async () => {
    const reporters = ['default', ['expect-agent/jest-reporter', { report: 'r.html' }]]
    const { project, live } = await withJudge('jest', FILES, { config: { reporters } })
    await live.run()
    expect(project.read('r.html')).toContain('Is polite')
    expect((await project.pass(['--reporters=default', '-t', 't1'], CI)).output).not.toContain('expect-agent:')
  },
)
