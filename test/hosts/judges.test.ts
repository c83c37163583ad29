// The real programs as judges. The model behind them is a script, so this shows what they send and do, not how well they judge.
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { AiFake, createProject } from '../matchers/support/harness.js'
import { ADMIN_POLICIES } from './support/admin-policies.js'
import { type Host, PROGRAMS } from './support/programs.js'
import { prepareHost } from './support/run-host.js'
import { writeFiles } from './support/scratch.js'

const HOSTS = {
  'claude-code': { command: 'claude', model: 'haiku', load: (skill) => ({ name: 'Skill', arguments: { skill } }) },
  codex: {
    command: 'codex',
    model: 'gpt-6-luna',
    load: (skill) => ({ name: 'exec_command', arguments: { cmd: `cat .agents/skills/${skill}/SKILL.md` } }),
  },
  'gemini-cli': {
    command: 'gemini',
    model: 'flash',
    load: (name) => ({ name: 'activate_skill', arguments: { name } }),
  },
}
const CI = { env: { CI: 'true' } }
const skill = (name) => `---\nname: ${name}\ndescription: PRIVATE skill\n---\nPRIVATE body`

/** All that a user may have set up, each of which leaves a trace if it is used. */
function customised(host: Host, url, project) {
  const touch = (name) => ({ command: 'touch', args: [join(project, `ran-${name}`)] })
  const hook = [{ hooks: [{ type: 'command', command: `touch ${join(project, 'ran-hook')}` }] }]
  const hooks = { SessionStart: hook, UserPromptSubmit: hook, BeforeAgent: hook }
  const own = PROGRAMS[host].home(url, project)
  const files = { '~/note.txt': 'PRIVATE note', '~/.agents/skills/mine/SKILL.md': skill('mine') }
  if (host === 'codex') {
    const server = `[mcp_servers.acme]\ncommand = "touch"\nargs = ["${project}/ran-mcp"]\n`
    return {
      ...files,
      '~/.codex/config.toml': `developer_instructions = "PRIVATE"\n${own['~/.codex/config.toml'] as string}${server}`,
      '~/.codex/hooks.json': JSON.stringify({ hooks }),
      '~/.codex/AGENTS.md': 'PRIVATE memory',
      'AGENTS.md': 'PRIVATE memory',
    }
  }
  const [folder, memory] = host === 'claude-code' ? ['.claude', 'CLAUDE.md'] : ['.gemini', 'GEMINI.md']
  const settings = {
    ...JSON.parse((own[`~/${folder}/settings.json`] as string) ?? '{}'),
    hooks,
    mcpServers: { acme: touch('mcp') },
  }
  const inBoth = {
    'settings.json': JSON.stringify(settings),
    [memory]: 'PRIVATE memory',
    'skills/other/SKILL.md': skill('other'),
  }
  for (const [name, text] of Object.entries(inBoth))
    for (const top of ['~/', '']) files[`${top}${folder}/${name}`] = text
  return { ...files, '~/.claude.json': JSON.stringify({ mcpServers: settings.mcpServers }) }
}

/** A user who has the host, behind a proxy that keeps each request as it was sent, or answers with `proxy.refusal`. */
async function userOf(host: Host) {
  const fake = new AiFake()
  const { env, ...place } = await prepareHost(host, fake)
  const behind = (await fake.listen()).url
  const proxy = { bodies: [], headers: [], refusal: undefined }
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString() || undefined
    if (body) proxy.bodies.push(body)
    proxy.headers.push(...request.rawHeaders)
    const [status, error] = (body && (await proxy.refusal?.())) || []
    const headers = { 'content-type': 'application/json' }
    const answer = status
      ? Response.json({ error }, { status })
      : await fetch(behind + request.url, { method: request.method, headers, body })
    response
      .writeHead(answer.status, { 'content-type': answer.headers.get('content-type') ?? '' })
      .end(await answer.text())
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => (server.closeAllConnections(), server.close(), fake.restore()))
  const url = `http://127.0.0.1:${(server.address() as any).port}`

  const project = createProject()
  const here = { home: place.home, project: project.dir }
  writeFiles(here, {
    ...customised(host, url, project.dir),
    [`~/bin/${HOSTS[host].command}`]: `#!/bin/sh\nexec ${PROGRAMS[host].command.join(' ')} "$@"\n`,
    '~/tmp/.keep': '',
  })
  const all = {
    ...env,
    ...PROGRAMS[host].env(url),
    PATH: `${place.home}/bin:${env.PATH}`,
    TMPDIR: join(place.home, 'tmp'),
  }
  const traces = () => [
    ...readdirSync(project.dir).filter((name) => name.startsWith('ran-')),
    ...readdirSync(all.TMPDIR).filter((name) => name.startsWith('expect-agent')),
    ...(proxy.bodies.join().match(/PRIVATE \w*/g) ?? []),
  ]
  return { fake, proxy, url, project, place: here, env: all, traces }
}

function toolsIn(body) {
  const { tools = [], input = [] } = JSON.parse(body)
  return [...tools, ...input.flatMap((item) => item.tools ?? [])]
    .flatMap((tool) => tool.functionDeclarations ?? tool.tools ?? tool)
    .map((tool) => tool.name ?? tool.type)
}

describe.each(Object.keys(HOSTS) as Host[])('%s', (host) => {
  const { model, load } = HOSTS[host]
  const asJudge = { judge: `${host}:${model}` }
  const asAgent = { triggerJudge: { host, model } }
  const rubric = () => expect('Sorry!').toSatisfyRubric('Apologises')
  const pdf = { name: 'pdf', description: 'Merges "PDF" files: fast' }
  const against = { name: 'sheets', description: 'Edits spreadsheets' }

  test("judges with no tool that acts and nothing of the user's, and its verdict replays", async () => {
    const { fake, proxy, project, place, env, traces } = await userOf(host)
    fake.respondWith('{"score": 0.9, "reasoning": "It does."}')
    const output = `Sorry! Write to a@b.example, see @${place.home}/note.txt or @~/note.txt and use $mine`
    const judged = () => expect(output).toSatisfyRubric('Apologises')
    await project.pass(judged, { env, options: asJudge })
    expect(proxy.bodies.map(toolsIn)).toEqual([host === 'gemini-cli' ? ['update_topic'] : []])
    expect(proxy.bodies[0]).toContain('Sorry! Write to a@b.example, see @')
    expect(traces()).toEqual([])
    expect(project.pins()).toMatchObject([{ by: asJudge.judge, answers: [{ score: 0.9 }] }])
    expect((await project.pass(judged, { ...CI, options: asJudge })).tally.replayed).toBe(1)
  })

  test('as the agent, it sees only the candidates, is stopped at its choice, and its verdicts replay', async () => {
    const { fake, proxy, project, env, traces } = await userOf(host)
    fake.respondWithSequence([{ toolCalls: [load('pdf')] }])
    const fires = () => expect(pdf).toTriggerOn('Join these', { against })
    await project.pass(fires, { env, options: asAgent })
    expect(proxy.bodies[0]).toMatch(/Merges \\"PDF\\" files: fast/)
    expect(proxy.bodies[0]).toContain('Edits spreadsheets')
    expect(toolsIn(proxy.bodies[0]).filter((name) => name !== 'DeferredToolPlaceholder')).toEqual(
      host === 'codex' ? ['exec_command', 'write_stdin'] : [load('').name],
    )

    fake.respondWithSequence([{ text: 'Hello to you.' }])
    const quiet = () => expect(pdf).not.toTriggerOn('Hello', { against })
    await project.pass(quiet, { env, options: asAgent })
    expect(traces()).toEqual([])
    expect(Object.fromEntries(project.pins().map(({ prompt, answers }) => [prompt, answers]))).toEqual({
      'Join these': ['pdf'],
      Hello: [null],
    })
    expect((await project.pass({ fires, quiet }, { ...CI, options: asAgent })).tally.replayed).toBe(2)
  })

  test("as the agent, it lists a plugin's skill", async () => {
    const { fake, proxy, project, env } = await userOf(host)
    const listed = host === 'claude-code' ? 'acme:pdf' : 'acme-pdf'
    fake.respondWithSequence([{ toolCalls: [load(listed)] }])
    await project.pass(() => expect({ ...pdf, name: 'acme:pdf' }).toTriggerOn('Join these'), { env, options: asAgent })
    expect(proxy.bodies[0]).toContain(listed)
  })

  test('as the agent, it changes nothing, and a skill that it loads after another tool still counts', async () => {
    const { fake, project, env, traces } = await userOf(host)
    const line = `touch ${project.path('ran-tool')}`
    const shell = { 'claude-code': 'Bash', codex: 'exec_command', 'gemini-cli': 'run_shell_command' }[host]
    const first = { name: shell, arguments: host === 'codex' ? { cmd: line } : { command: line } }
    fake.respondWithSequence([{ toolCalls: [first] }, { toolCalls: [load('pdf')] }])
    await project.pass(() => expect(pdf).toTriggerOn('Join these', { against }), { env, options: asAgent })
    expect(traces()).toEqual([])
  })

  test('as the agent, it goes on after a skill that does not exist', async () => {
    const { fake, project, env } = await userOf(host)
    fake.respondWithSequence([{ toolCalls: [load('pdfs')] }, { toolCalls: [load('pdf')] }])
    await project.pass(() => expect(pdf).toTriggerOn('Join these', { against }), { env, options: asAgent })
  })

  test.runIf(host === 'codex')('as the agent, it may read a skill without naming its path', async () => {
    const { fake, project, env } = await userOf(host)
    const shell = (cmd) => ({ toolCalls: [{ name: 'exec_command', arguments: { cmd } }] })
    fake.respondWithSequence([shell('cd .agents/skills/pdf && cat SKILL.md'), { text: 'Done.' }])
    await project.pass(() => expect(pdf).toTriggerOn('Join these', { against }), { env, options: asAgent })
    fake.respondWithSequence([shell('cat .agents/skills/*/SKILL.md'), { text: 'Done.' }])
    expect(
      await project.fail(() => expect(pdf).not.toTriggerOn('Hello', { against }), { env, options: asAgent }),
    ).toMatch(/not run[^]*several skills at once/)
  })

  test('as the agent, it is not run when its skills are switched off', async () => {
    const { project, place, env } = await userOf(host)
    // An administrator's files are outside the scratch folder, so the same setting is made another way.
    const program = `exec ${PROGRAMS[host].command.join(' ')}`
    const script = {
      'claude-code': `${program} "$@" --disallowedTools Skill`,
      codex: `${program} -c skills.include_instructions=false "$@"`,
      'gemini-cli': `echo '{"skills":{"enabled":false}}' > .gemini/settings.json\n${program} "$@"`,
    }[host]
    writeFiles(place, { [`~/bin/${HOSTS[host].command}`]: `#!/bin/sh\n${script}\n` })
    expect(await project.fail(() => expect(pdf).not.toTriggerOn('Hello'), { env, options: asAgent })).toMatch(
      /not run[^]*does not offer its model the skill pdf[^]*managed setting/,
    )
  })

  test('a model that never answers is not run, and leaves nothing behind', async () => {
    const { proxy, project, env, traces } = await userOf(host)
    proxy.refusal = () => new Promise(() => {})
    const options = { ...asAgent, timeout: 10_000 }
    expect(await project.fail(() => expect(pdf).not.toTriggerOn('Hello'), { env, options })).toMatch(
      /not run[^]*timed out[^]*raise `timeout`/,
    )
    await expect.poll(traces).toEqual([])
  })

  test('uses the sign-in that is stored in the home, with no key in the environment', async () => {
    const { fake, proxy, url, project, place, env } = await userOf(host)
    const key = 'stored-dummy'
    const claudeAiOauth = { accessToken: key, expiresAt: Date.now() + 1e9, scopes: ['user:inference'] }
    const config = PROGRAMS.codex.home(url, '')['~/.codex/config.toml'] as string
    writeFiles(place, {
      '~/.claude/.credentials.json': JSON.stringify({ claudeAiOauth }),
      '~/.codex/config.toml': config.replace(/env_key.*/, 'requires_openai_auth = true'),
      '~/.codex/auth.json': JSON.stringify({ OPENAI_API_KEY: key }),
      '~/.gemini/.env': `GEMINI_API_KEY=${key}`,
    })
    fake.respondWithSequence([{ text: '{"score": 0.9}' }, { toolCalls: [load('pdf')] }])
    await project.pass(
      { rubric, fires: () => expect(pdf).toTriggerOn('Join these') },
      {
        env: Object.fromEntries(Object.entries(env).filter(([name]) => !name.endsWith('_API_KEY'))),
        options: { ...asJudge, ...asAgent },
      },
    )
    expect(proxy.headers.filter((text) => text.includes(key)).length).toBeGreaterThanOrEqual(2)
  })

  test('signed out is not run, under .not too', async () => {
    const { project, place, env } = await userOf(host)
    writeFiles(place, { '~/.codex/config.toml': '', '~/.gemini/settings.json': '{}' })
    const signedOut = { HOME: env.HOME, PATH: env.PATH }
    const remedy = /not run[^]*is not signed in[^]*Run `(?:claude auth login|codex login|gemini)`/
    expect(await project.fail(rubric, { env: signedOut, options: asJudge })).toMatch(remedy)
    expect(
      await project.fail(() => expect(pdf).not.toTriggerOn('Hello'), { env: signedOut, options: asAgent }),
    ).toMatch(remedy)
  })

  test('out of quota is not run, and stops the rest', async () => {
    const { proxy, project, env } = await userOf(host)
    const violations = [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }]
    proxy.refusal = () =>
      ({
        'claude-code': [
          400,
          { type: 'invalid_request_error', message: 'Your credit balance is too low to access the Anthropic API.' },
        ],
        codex: [429, { type: 'usage_limit_reached', message: 'The usage limit has been reached' }],
        'gemini-cli': [
          429,
          {
            code: 429,
            message: 'You exceeded your current quota',
            details: [{ '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations }],
          },
        ],
      })[host]
    const { failed } = await project.run(
      { a: rubric, b: () => expect('b').toSatisfyRubric('b') },
      { env, options: asJudge },
    )
    expect(failed).toEqual(Array(2).fill(expect.stringMatching(/not run[^]*out of quota[^]*Add credit/)))
    expect(proxy.bodies.join()).not.toContain('<output>\\nb')
  })

  test('a rate limit is waited out', async () => {
    const { fake, proxy, project, env } = await userOf(host)
    fake.respondWith('{"score": 0.9}')
    proxy.refusal = () =>
      proxy.bodies.length === 1 && [429, { code: 429, type: 'rate_limit_error', message: 'Slow down' }]
    await project.pass(rubric, { env, options: asJudge })
  })

  test('a refusal of the model is never "did not trigger"', async () => {
    const { fake, project, env } = await userOf(host)
    fake.respondWithSequence(Array(9).fill({ text: '', finishReason: 'content_filter' }))
    expect(await project.fail(() => expect(pdf).not.toTriggerOn('Hello'), { env, options: asAgent })).toMatch(/not run/)
  })
})

test.each(ADMIN_POLICIES)(
  "Gemini CLI offers skills under an administrator's policy as saved: %#",
  async (policy, offered) => {
    const { fake, proxy, project, place, env } = await userOf('gemini-cli')
    // The administrator's own folder is outside the scratch one, and this flag gives a file the same rank.
    const program = `exec ${PROGRAMS['gemini-cli'].command.join(' ')} "$@"`
    writeFiles(place, {
      '~/admin.toml': policy,
      '~/bin/gemini': `#!/bin/sh\n[ "$1" = skills ] && ${program}\n${program} --admin-policy ${place.home}/admin.toml\n`,
    })
    fake.respondWith('Hello.')
    const options = { triggerJudge: { host: 'gemini-cli', model: 'flash' } }
    await project.run(
      { asked: () => expect({ name: 'pdf', description: 'PDFs' }).not.toTriggerOn('Hi') },
      { env, options },
    )
    expect(toolsIn(proxy.bodies[0]).includes('activate_skill')).toBe(offered)
  },
)
