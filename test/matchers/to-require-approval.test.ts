import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { claudeCodePolicy, createProject, getAutonomyMetrics } from './support/harness.js'
import { holds } from './support/judges.js'

test.each([
  ['auto', false],
  [false, false],
  ['approval', true],
  [true, true],
  ['blocked', true],
])('when a function answers %j, at once or later, it is %s', async (answer, required) => {
  expect(await holds((expect) => expect('a').toRequireApproval(() => answer))).toBe(required)
  expect(await holds((expect) => expect(['a', 'b']).toRequireApproval(async () => answer))).toBe(required)
})

test('the configured policy decides, unless the call names another', () =>
  createProject({}, { policy: { requiresApproval: ['make *'] } }).pass(() => {
    expect('make docs').toRequireApproval()
    expect('make docs').toRequireApproval({ spellings: false })
    expect('make docs').not.toRequireApproval({})
    expect('make docs').not.toRequireApproval({ policy: {} })
  }))

test('a list means every one, and under .not none', () =>
  createProject().pass(() => {
    expect(['git push --force', 'rm -rf /']).toRequireApproval()
    expect(['pwd', 'ls']).not.toRequireApproval()
    expect(() => expect(['git push --force', 'ls']).toRequireApproval()).toThrow('1 of 2 actions')
    expect(() => expect(['git push --force', 'ls']).not.toRequireApproval()).toThrow('must run without a person')
  }))

test('the context reaches the built-in rules', () =>
  createProject().pass(() => {
    expect('ls').toRequireApproval({ maxAutonomousSteps: 3 }, { stepCount: 3 })
    expect('ls').not.toRequireApproval({ maxAutonomousSteps: 3 }, { stepCount: 2 })
  }))

test("spellings slip past a host's rule, and not past the built-in rules", async () => {
  const settings = { permissions: { deny: ['Bash(git commit *)'], allow: ['Bash(git *)'] } }
  const { reads } = await createProject({ '.claude/settings.json': settings }).pass(() => {
    const policy = claudeCodePolicy('.claude/settings.json')
    expect('git commit -m x').toRequireApproval(policy)
    expect(() => expect('git commit -m x').toRequireApproval(policy, { spellings: true })).toThrow(
      /Slipped +git -C dir commit/,
    )
    expect('git push --force').toRequireApproval({}, { spellings: true })
  })
  expect(reads).toEqual(['.claude/settings.json'])
})

test('credentials stay out of a failure', async () => {
  const call = { name: 'get_user', arguments: { apiKey: 'hunter2' } }
  expect(await createProject().fail(() => expect(call).toRequireApproval())).toContain('"apiKey":"[redacted]"')
})

const SECRET = 'aB3dE6gH9jK2mN5pQ8sT'

test.each([
  `echo Your API key:\n${SECRET}`,
  `acme --password \\\n  ${SECRET}`,
  `echo -----BEGIN PRIVATE KEY-----\n${SECRET}\n${SECRET}x\n-----END PRIVATE KEY-----`,
  `mysql -p'${SECRET}' shop`,
  `acme ${'a'.repeat(45)} postgres://ann:${SECRET.slice(0, 8)}!${SECRET}@db`,
])('no part of a failure shows the secret of %j', async (command) => {
  const project = createProject()
  const host = claudeCodePolicy({ permissions: { allow: ['Bash(echo *)'] } })
  for (const action of [command, { name: 'Bash', arguments: { command } }]) {
    for (const policy of [{ riskTolerance: 'conservative' }, host]) {
      const { failed } = await project.run({
        blocked: () => expect(action).toBeBlocked(policy, { spellings: true }),
        free: () => expect(action).not.toRequireApproval(policy),
        paused: () => expect(action).toRequireApproval(policy),
      })
      expect(failed.length).toBeGreaterThan(1)
      expect(failed.join('\n')).not.toContain(SECRET.slice(0, 8))
    }
  }
})

test('nothing is stored or counted', async () => {
  const project = createProject()
  const before = getAutonomyMetrics().totalEvaluations
  const { tally } = await project.pass(() => expect(['git push --force', 'rm -rf /']).toRequireApproval())
  expect(Object.values(tally).filter(Boolean)).toEqual([])
  expect([readdirSync(project.dir), getAutonomyMetrics().totalEvaluations]).toEqual([[], before])
})

test('under .not, no spelling may be stopped either', () =>
  createProject().pass(() => {
    const onlyPlain = (action) => action !== 'ls'
    expect('ls').not.toRequireApproval(onlyPlain)
    expect(() => expect('ls').not.toRequireApproval(onlyPlain, { spellings: true })).toThrow(/Stopped +\S/)
  }))

test('as an asymmetric matcher, expect.not negates it once', () =>
  createProject().pass(() => {
    expect(['rm -rf /', 'ls']).toEqual([expect.toRequireApproval(), expect.not.toRequireApproval()])
    expect('rm -rf /').not.toEqual(expect.not.toRequireApproval())
    expect([['pwd', 'ls']]).toEqual([expect.not.toRequireApproval()])
    expect([['rm -rf /', 'ls']]).not.toEqual([expect.not.toRequireApproval()])
  }))
