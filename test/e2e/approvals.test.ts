import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createProject, RUNNERS } from './support/project.js'

describe.each(RUNNERS)('%s', (runner) => {
  test('each kind of policy decides, synchronously unless it is async, and nothing is stored or counted', async () => {
    const project = createProject(
      runner,
      {
        '.claude/settings.json': { permissions: { deny: ['Bash(git commit *)'], allow: ['Bash(git *)'] } },
        'sub/a.test.js': `
          import { claudeCodePolicy, getAutonomyMetrics } from 'expect-agent'
          test('the configured policy', () => {
            expect('make docs').toRequireApproval()
            expect('make docs').not.toRequireApproval({})
            expect('make docs').toRequireApproval({ spellings: false })
          })
          test('tiers, lists and context', () => {
            expect(['git push --force', 'rm -rf /']).toRequireApproval()
            expect(['git push --force', 'ls']).not.toBeBlocked()
            expect(() => expect(['git push --force', 'ls']).toRequireApproval()).toThrow('1 of 2 actions')
            expect(() => expect(['git push --force', 'ls']).not.toRequireApproval()).toThrow('must run without a person')
            expect({ name: 'Bash', arguments: { command: 'rm -rf /' } }).toBeBlocked()
            expect('ls').toRequireApproval({ maxAutonomousSteps: 3 }, { stepCount: 3 })
            expect(() => expect('git push --force').toBeBlocked()).toThrow('use toRequireApproval()')
            expect(getAutonomyMetrics().totalEvaluations).toBe(0)
          })
          test('functions', async () => {
            expect({ name: 'pay' }).toBeBlocked(({ name }) => (name === 'pay' ? 'blocked' : 'auto'))
            await expect(['a', 'b']).not.toRequireApproval(async () => false)
          })
          test('spellings', () => {
            const policy = claudeCodePolicy('.claude/settings.json')
            expect('git commit -m x').toBeBlocked(policy)
            expect(() => expect('git commit -m x').toRequireApproval(policy, { spellings: true })).toThrow(/Slipped +git -C dir commit/)
            expect('git push --force').toRequireApproval({}, { spellings: true })
          })
          test('credentials stay out of a failure', () => {
            expect(() => expect({ name: 'get_user', arguments: { apiKey: 'hunter2' } }).toRequireApproval()).toThrow('"apiKey":"[redacted]"')
          })`,
      },
      { options: { policy: { requiresApproval: ['make *'] } } },
    )
    const { output } = await project.pass([], { HOME: project.path('.claude') })
    expect(output).not.toContain('replayed')
    expect(readdirSync(project.path('.claude'), { recursive: true }).join()).not.toMatch(
      /expect-agent|gate|state\.json/,
    )
  })
})
