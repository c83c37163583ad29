// The programs here are stand-ins, for what we do around a run. test/hosts has the real ones.
import { chmodSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { checkAdminPolicies } from '../../src/judge/hosts/gemini-admin.js'
import { ADMIN_POLICIES } from '../hosts/support/admin-policies.js'
import { configure, createProject } from './support/harness.js'

const pdf = { name: 'pdf', description: 'Merges PDFs' }
const rubric = () => expect('Sorry!').toSatisfyRubric('Apologises')
const quiet =
  (prompt = 'Hello') =>
  () =>
    expect(pdf).not.toTriggerOn(prompt)
const agent = { triggerJudge: { host: 'claude-code', model: 'haiku' } }
const print = (event) => `console.log(${JSON.stringify(JSON.stringify(event))})`
const result = (fields) => print({ type: 'result', result: 'Hi', ...fields })

function withProgram(command, source, files = {}) {
  const project = createProject({
    [`bin/${command}`]: `#!${process.execPath}\n${source}`,
    'bin/package.json': {},
    ...files,
  })
  chmodSync(project.path(`bin/${command}`), 0o755)
  return { project, env: { PATH: project.path('bin') } }
}

test.each([
  ['claude-code', '@anthropic-ai/claude-code'],
  ['codex', '@openai/codex'],
  ['gemini-cli', '@google/gemini-cli'],
])('%s is not run when it is not installed', async (host, name) => {
  const project = createProject()
  const env = { PATH: project.dir }
  const remedy = new RegExp(`not run[^]*not installed[^]*npm install -g ${name}`)
  expect(await project.fail(rubric, { env, options: { judge: `${host}:m` } })).toMatch(remedy)
  expect(await project.fail(quiet(), { env, options: { triggerJudge: { host, model: 'm' } } })).toMatch(remedy)
})

test('a host that we cannot run, or one with no model, is an error', () => {
  for (const triggerJudge of [{ host: 'cursor', model: 'm' }, { host: 'codex' }])
    expect(() => configure({ triggerJudge } as never)).toThrow(/triggerJudge[^]*host: 'claude-code'/)
})

describe.skipIf(process.platform === 'win32')('with a stand-in', () => {
  test.each([
    ['hangs', 'setInterval(() => {}, 1000)', /timed out/, 200],
    ['ends with no result', print({ type: 'system' }), /no answer/],
    ['crashes after its result', `${result({})}; process.exitCode = 3`, /ended with 3/],
    ['was denied', result({ permission_denials: [{ tool_name: 'Skill' }] }), /denied/],
    ['has no skills', `${print({ subtype: 'init', tools: [], skills: ['pdf'] })}; ${result({})}`, /does not offer/],
    ['says nothing', result({ result: '' }), /empty/],
    [
      'is at its limit',
      result({ is_error: true, result: "You've hit your limit · resets 3pm" }),
      /out of quota[^]*3pm/,
    ],
  ])('an agent that %s is not run, and never "did not trigger"', async (_, source, cause, timeout = 30_000) => {
    const { project, env } = withProgram('claude', source)
    const message = await project.fail(quiet(), { env, options: { ...agent, timeout } })
    expect([message, project.pins()]).toEqual([expect.stringMatching(cause), []])
    expect(message).toContain('not run')
  })

  test('an agent whose listing lacks a candidate is not run', async () => {
    const { project, env } = withProgram('gemini', 'console.log("pdf [Disabled]")')
    const options = { triggerJudge: { host: 'gemini-cli', model: 'm' } }
    expect(await project.fail(quiet(), { env, options })).toMatch(/not run[^]*does not offer its model the skill pdf/)
  })

  test('an agent is stopped at its choice, with one run for each prompt', async () => {
    const load = (skill) => print({ type: 'assistant', message: { content: [{ name: 'Skill', input: { skill } }] } })
    const { project, env } = withProgram('claude', `${load('invented')}; ${load('pdf')}; setInterval(() => {}, 1000)`)
    const { tally } = await project.pass(() => expect(pdf).toTriggerOn(['a', 'b']), { env, options: agent })
    expect(tally.calls).toBe(2)
    expect(project.pins()[0]).toMatchObject({ by: 'agent:claude-code:haiku', answers: ['pdf'] })
  })

  test('a prompt that calls a skill by name is not run', async () => {
    const { project, env } = withProgram('claude', result({}))
    expect(await project.fail(quiet('/pdf a.pdf'), { env, options: agent })).toMatch(/not run[^]*calls \/pdf by name/)
    await project.pass(quiet('/tmp/a.txt is odd'), { env, options: agent })
  })

  test.each(['writeFileSync(file, "new")', 'rmSync(file); fs.writeFileSync(file, "new")'])(
    "a token that the host renews reaches the user's own file: %s",
    async (renew) => {
      const source = `const fs = require('fs'), file = process.env.GEMINI_CLI_HOME + '/.gemini/oauth_creds.json'
        if (fs.readFileSync(file, 'utf8') === 'old') { fs.${renew} }
        ${print({ type: 'message', role: 'assistant', content: '{"score": 1}' })}; ${print({ type: 'result', status: 'success' })}`
      const { project, env } = withProgram('gemini', source, { '.gemini/oauth_creds.json': 'old' })
      await project.pass(rubric, { env, options: { judge: 'gemini-cli:m' } })
      expect(project.read('.gemini/oauth_creds.json')).toBe('new')
    },
  )
})

test.each(ADMIN_POLICIES)(
  "Gemini CLI is not asked under an administrator's policy that hides skills: %#",
  (policy, offered) => {
    const { dir } = createProject({ 'policies/a.toml': policy })
    const check = expect(() => checkAdminPolicies('activate_skill', dir))
    if (offered) check.not.toThrow()
    else check.toThrow(/a\.toml does not allow activate_skill/)
  },
)
