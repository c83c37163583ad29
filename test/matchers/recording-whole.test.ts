// A recording changes nothing that the app does, and loses nothing that was paid for.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { get } from 'node:http'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { chat, converse, PINS, post, REFRESH, withApp } from './support/app.js'
import { AiFake } from './support/harness.js'
import { CI, matching, range } from './support/judges.js'

const echo = (messages) => `You said ${messages.at(-1).content}`
const numbered = () => {
  let count = 0
  return () => `Answer ${++count}`
}

describe('the app gets the whole answer', () => {
  test.each([
    'SELECT * FROM orders ORDER BY created_at',
    '{"token":"WETH-USDC"}',
    '{"token":"EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v"}',
    'Read /sk-telecommunications-profit-rises-2024',
    'It says [redacted], [redacted:0], [redacted::1] and [ignored]',
    '@0123456789ab',
  ])('%s', async (answer) => {
    const { project, live } = await withApp(() => answer)
    const run = async () => expect(await converse(['Hi', 'Again'])).toEqual([answer, answer])
    await live.pass(run, { env: { SORT_KEY: 'created_at' } })
    await project.pass(run, CI)
  })

  test('but for a secret that only the answer holds', async () => {
    const { project, live } = await withApp(() => `Use ghp_${'a1'.repeat(18)}`)
    const run = async () => expect(await converse(['Hi', 'Again'])).toEqual(Array(2).fill('Use [redacted]'))
    await live.pass(run)
    await project.pass(run, CI)
  })

  test.each([
    ['an ignored pattern', (id) => `order ord_${id}`, { ignore: /ord_\d+/ }],
    ['a path into JSON text', (id) => JSON.stringify({ id: `ord_${id}` }), { ignore: 'messages.1.content.id' }],
    ['a number there', (id) => JSON.stringify({ id }), { ignore: 'messages.1.content.id' }],
    ['a `redact` pattern', (id) => `mail a${id}@example.test`, { redact: /\w+@example\.test/ }],
    ['a password', (id) => JSON.stringify({ password: `pw${id}` }), {}],
  ])("%s that the answer repeats comes back with this run's value", async (_, ask, options) => {
    const repeat = (messages) => `Noted ${/\w*\d{5}[\w@.]*/.exec(messages[1].content)[0]}`
    const { project, live } = await withApp(repeat)
    const run = (id) => async () => {
      const expected = repeat([{}, { content: ask(id) }])
      expect(await converse([ask(id), 'Thanks'], options)).toEqual([expected, expected])
    }
    await live.pass(run(71001))
    expect(project.read(PINS)).not.toContain('71001')
    await project.pass(run(82002), CI)
  })
})

test('a secret that one request names is hidden in the next, which does not', async () => {
  const { project, live } = await withApp(() => 'Done')
  const run = (password) => async () => {
    AiFake.record()
    expect(await Promise.all([chat(JSON.stringify({ password })), chat(`Logged in with ${password}`)])).toEqual([
      'Done',
      'Done',
    ])
  }
  await live.pass(run('Zx81kQp0Lm'))
  expect(project.read(PINS)).not.toContain('Zx81kQp0Lm')
  await project.pass(run('Qb72nRt5Wc'), CI)
})

test('a secret goes from the rest of a request though its own field is ignored', async () => {
  const { project, live } = await withApp(() => 'Done')
  const run = (password) => async () => {
    const text = JSON.stringify({ password, log: `sent ${password}` })
    expect(await converse([text], { ignore: 'messages.*.content.password' })).toEqual(['Done'])
  }
  await live.pass(run('Zx81kQp0Lm'))
  expect(project.read(PINS)).not.toContain('Zx81kQp0Lm')
  await project.pass(run('Qb72nRt5Wc'), CI)
})

test('one such secret in the place of another is a change', async () => {
  const { project, live } = await withApp(() => 'Done')
  const run =
    (at, ...passwords) =>
    async () => {
      AiFake.record()
      await chat(JSON.stringify(passwords.map((password) => ({ password }))))
      expect(await chat(`Log in with ${passwords[at]}`)).toBe('Done')
    }
  await live.pass(run(0, 'Kx7pQ2mZ9v', 'Lm3nR8sT1w'))
  await project.pass(run(0, 'Zx81kQp0Lm', 'Qb72nRt5Wc'), CI)
  expect(await project.fail(run(1, 'Kx7pQ2mZ9v', 'Lm3nR8sT1w'), CI)).toContain('no recording')
})

test('an ignored price comes back with its last zero, or without it', async () => {
  const answer = (price) => `It costs ${price}, or ${Number(price)}`
  const { project, live } = await withApp(() => answer('271.50'))
  const run = (price) => async () =>
    expect(await converse([`{"price":${price},"sku":"a"}`], { ignore: 'messages.*.content.price' })).toEqual([
      answer(price),
    ])
  await live.pass(run('271.50'))
  for (const price of ['531.50', '531.25']) await project.pass(run(price), CI)
})

test('a request that names a secret and one that does not replay in either order', async () => {
  const { project, live } = await withApp(() => 'Done')
  const apiKey = '7f3a9c1e5b2d8a640e1d2c3b4a596877'
  const run =
    (...texts) =>
    async () => {
      AiFake.record()
      for (const text of texts) expect(await chat(text)).toBe('Done')
    }
  await live.pass(run(JSON.stringify({ apiKey }), `GET /${apiKey}`))
  expect(project.read(PINS)).not.toContain(apiKey)
  await project.pass(run(`GET /${apiKey}`, JSON.stringify({ apiKey })), CI)
})

test.each([
  ['in capitals', (id) => id.toUpperCase(), ['7f3a9c1e-5b2d-4a64', '0e1d2c3b-4a59-6877']],
  ['as Markdown', (id) => id.replace('_', '\\_'), ['ord_3dy6J3T1Fv', 'ord_8kq2M7W4Zc']],
])('an ignored id comes back %s', async (_, spell, [first, second]) => {
  const { project, live } = await withApp((messages) => `Got ${spell(messages[1].content.slice(5))}`)
  const run = (id) => async () =>
    expect(await converse([`Find ${id}`], { ignore: /(?<=Find )\S+/ })).toEqual([`Got ${spell(id)}`])
  await live.pass(run(first))
  await project.pass(run(second), CI)
})

test('a changed variable is a changed request, unless it holds a secret or a dummy for one', async () => {
  const { project, live } = await withApp(echo)
  const run = async () => {
    const text = `Sort by ${process.env.SORT_KEY} with ${process.env.SHOP_KEY}`
    expect(await converse([text, 'Thanks'])).toContain(`You said ${text}`)
  }
  await live.pass(run, { env: { SORT_KEY: 'created_at', SHOP_KEY: `sk-${'a1'.repeat(12)}` } })
  for (const SHOP_KEY of ['some_value', 'Zx81kQp0Lm', `sk-${'b2'.repeat(12)}`])
    await project.pass(run, { env: { ...CI.env, SORT_KEY: 'created_at', SHOP_KEY } })
  const env = { ...CI.env, SORT_KEY: 'updated_at', SHOP_KEY: 'some_value' }
  expect(await project.fail(run, { env })).toContain('has no recording')
})

test.each([[/.+/], ['messages'], ['*'], ['messages.*.content']])('ignoring %s is not run', async (ignore) => {
  const { server, live } = await withApp(echo)
  const message = await live.fail(() => converse(['Hi'], { ignore }).catch(() => {}))
  expect([message, server.calls]).toEqual([expect.stringMatching(/not run.*leaves nothing/), []])
})

describe("a provider's fault", () => {
  const excuse = () => chat('Hi').catch(() => 'Sorry, try later')

  test('makes the test not run though the app catches it, and no baseline is written', async () => {
    const { project, live } = await withApp(() => ({ status: 401, body: {} }))
    const { failed } = await live.run({
      caught: () => (AiFake.record(), excuse()),
      baseline: async () => (AiFake.record(), expect(await excuse()).toMatchSemanticSnapshot()),
      claimed: async () => {
        const recording = AiFake.record()
        await excuse()
        expect(recording.claimStrays()).toHaveLength(1)
      },
    })
    expect(failed).toEqual(matching(/^caught: .*not run.*HTTP 401/, /^baseline: [^]*not run[^]*HTTP 401/))
    expect(project.snapshots.size).toBe(0)
  })

  test('is forgotten once a retry has replaced it', async () => {
    const answers = [{ status: 429, body: {} }, 'Hello']
    const { project, live } = await withApp(() => answers.shift())
    await live.pass(async () => {
      AiFake.record()
      await expect(await chat('Hi').catch(() => chat('Hi'))).toMatchSemanticSnapshot()
    })
    expect([...project.snapshots.values()]).toEqual(['"Hello"'])
  })
})

describe('refresh', () => {
  const tests = { a: () => converse(['Hi', 'A']), b: () => converse(['Hi', 'B']), c: () => converse(['Ho', 'C']) }

  test('keeps the old recording of a test that fails on turn 2, and of one that shares its first turn', async () => {
    const { project, server, live } = await withApp(numbered())
    await live.pass(tests)
    const { model } = server
    server.model = (messages) => (messages.at(-1).content === 'B' ? { status: 500, body: {} } : model())
    const { failed, warnings } = await live.run(tests, REFRESH)
    expect([failed, warnings.sort()]).toEqual([matching(/^b/), matching(/recording of "a"/, /recording of "b"/)])
    const replays = (name, answers) => async () =>
      expect(await tests[name]()).toEqual(answers.map((n) => `Answer ${n}`))
    await project.pass({ a: replays('a', [1, 2]), b: replays('b', [1, 3]), c: replays('c', [8, 9]) }, CI)
  })

  test('keeps it if the app stops early, but not if only an assertion on the new answers fails', async () => {
    const { project, live } = await withApp(numbered())
    const run = (questions, last) => async () => expect((await converse(questions)).at(-1)).toBe(last)
    await live.pass(run(['Hi', 'A'], 'Answer 2'))
    const before = project.read(PINS)
    await live.fail(run(['Hi'], 'Answer 2'), REFRESH)
    expect(project.read(PINS)).toBe(before)
    await live.fail(run(['Hi', 'A'], 'Answer 2'), REFRESH)
    await project.pass(run(['Hi', 'A'], 'Answer 5'), CI)
  })

  test('keeps a shared turn that failed in one test, though it was answered in the next', async () => {
    const { project, server, live } = await withApp(numbered())
    const shared = { a: tests.a, b: tests.b }
    await live.pass(shared)
    const before = project.read(PINS)
    const [faults, { model }] = [[{ status: 500, body: {} }], server]
    server.model = () => faults.pop() ?? model()
    expect((await live.run(shared, REFRESH)).failed).toEqual(matching(/^a/))
    expect(project.read(PINS)).toBe(before)
  })

  test("replaces it if the runner's retry of the test goes through", async () => {
    const { project, server, live } = await withApp(numbered())
    await live.pass(tests.a)
    const answers = ['New', { status: 500, body: {} }, 'Newer']
    server.model = () => answers.shift()
    await live.pass(tests.a, { ...REFRESH, retry: 1 })
    await project.pass(async () => expect(await tests.a()).toEqual(['New', 'Newer']), CI)
  })

  test('keeps it if a hook stops early', async () => {
    const { project, live } = await withApp(numbered())
    await live.pass(() => {}, { setup: tests.a })
    const before = project.read(PINS)
    const setup = () => converse(['Hi']).then(() => expect.unreachable('no database'))
    await expect(live.run(() => {}, { ...REFRESH, setup })).rejects.toThrow('no database')
    expect(project.read(PINS)).toBe(before)
  })

  test('of one test names the others that share its turn', async () => {
    const { live } = await withApp(numbered())
    await live.pass(tests)
    const warnings = async (only) => (await live.pass(tests, { ...REFRESH, only })).warnings
    expect(await warnings(/a/)).toEqual(matching(/"b" may share/))
    expect(await warnings(/b/)).toEqual(matching(/"a" may share/))
  })

  test('writes at once what replaces nothing, so that a kill does not lose it', async () => {
    const { project, live } = await withApp(numbered())
    await live.pass(async () => {
      await tests.a()
      expect(project.pins()).toHaveLength(2)
    }, REFRESH)
  })
})

test('projects that send the same request pay once, and then spare each other', async () => {
  const { project, server, live } = await withApp(numbered())
  const run = (first, then, answer) => async () => expect(await converse([first, then])).toContain(`Answer ${answer}`)
  const [en, de] = [{ project: 'en' }, { project: 'de' }]
  await live.pass(run('Hi', 'en', 1), en)
  await live.pass(run('Hi', 'de', 1), de)
  await live.pass(run('Hi', 'en', 4), { ...en, ...REFRESH })
  await project.pass(run('Hi', 'en', 4), { ...en, ...CI })
  await project.pass(run('Hi', 'de', 1), { ...de, ...CI })
  await live.pass(run('Ho', 'en', 6), { ...en, update: true })
  await project.pass(run('Hi', 'de', 1), { ...de, ...CI })
  await live.pass(run('Hi', 'en', 4), en)
  expect(server.calls).toHaveLength(7)
})

test("a project's copy of an answer outlives a merge with a refresh of the original", async () => {
  const answers = ['First', 'Second'].map((word) => `${word} answer. `.repeat(10))
  const { project, server, live } = await withApp(() => answers[server.calls.length - 1])
  const run = (answer) => async () => expect(await converse(['Hi'])).toEqual([answer])
  const lines = () => new Set(project.read(PINS).trim().split('\n'))
  await live.pass(run(answers[0]), { project: 'en' })
  const [base, baseText] = [lines(), project.read(PINS)]
  await live.pass(run(answers[0]), { project: 'de' })
  const added = lines().difference(base)
  project.write(PINS, baseText)
  await live.pass(run(answers[1]), { project: 'en', ...REFRESH })
  project.write(PINS, `${[...lines(), ...added].join('\n')}\n`)
  await project.pass(run(answers[0]), { project: 'de', ...CI })
})

test.each([
  '',
  'data: {"choices":[]}\n\n',
  'data: {"choices":[{"finish_reason":"stop"}],"us\n\n',
  'data: {"choices":[{"finish_reason":"insufficient_system_resource"}]}\n\n',
])('a stream that holds no whole reply is a fault: %j', async (start) => {
  const { project, live } = await withApp(() => ({
    headers: { 'content-type': 'text/event-stream' },
    text: `${start}data: [DONE]\n\n`,
  }))
  expect(await live.fail(() => converse(['Hi']).catch(() => 'Sorry'))).toContain('not run')
  expect(project.pins()).toEqual([])
})

test('a WebSocket is refused, and fails the test though the app catches that', async () => {
  const { server, live } = await withApp(() => 'Fine')
  const opens = async () => {
    AiFake.record()
    const headers = { connection: 'Upgrade', upgrade: 'websocket' }
    await once(get(`${server.url}/v1/realtime?model=m`, { headers }), 'response')
  }
  expect(await live.fail(opens)).toContain('a WebSocket to /v1/realtime cannot be recorded')
})

test('an answer that is on its way when the file ends is pinned', async () => {
  const { project, server, live } = await withApp(numbered())
  const sent = Promise.withResolvers()
  server.model = () => (sent.resolve(), 'Late')
  await live.pass(() => (void converse(['Hi']), sent.promise))
  expect(project.pins()).toHaveLength(1)
})

describe('the file', () => {
  const text = (name) => `${name} ${'lorem ipsum '.repeat(83)}`
  const model = (messages) => text(`answer-${messages.length}.`)
  const turns = (length, system?) => () =>
    converse(
      range(length).map((n) => text(`question-${n}.`)),
      { system },
    )

  test('holds each message once, and says whom a line serves and how long its call took', async () => {
    const { project, live } = await withApp(model)
    await live.pass(turns(20))
    const file = project.read(PINS)
    expect(['Be brief.', 'question-0.', 'answer-2.'].map((part) => file.split(part).length - 1)).toEqual([1, 1, 1])
    expect(file.length).toBeLessThan(20 * 3500)
    expect(project.pins()[1]).toMatchObject({
      version: 2,
      test: 't',
      turn: '0002',
      ms: expect.any(Number),
    })
    await project.pass({ renamed: turns(20) }, CI)
    const { errors } = (await project.run(turns(20, 'Be kind.'), CI)).tests.t
    expect(errors[1].message).toMatch(/- .*Be brief[^]*\+ .*Be kind/)

    await live.pass(turns(20, 'Be kind.'), { update: true })
    const [old, now] = [file, project.read(PINS)].map((all) => new Set(all.split('\n')))
    const changed = [...old, ...now].filter((line) => !old.has(line) || !now.has(line))
    expect(changed.join('\n').length).toBeLessThan(30_000)
    expect(project.read(PINS)).not.toContain('Be brief.')
  })

  test('replays after a union merge with a branch that removed the same answer', async () => {
    const { project, live } = await withApp(model)
    const [one, two, other] = ['One', 'Two', 'Other'].map((question) => () => converse([question, 'More']))
    await live.pass({ one, other })
    project.write('base', project.read(PINS))
    await live.pass({ one, two, other })
    project.write('theirs', project.read(PINS))
    project.write(PINS, project.read('base'))
    await live.pass({ other }, { update: true })
    execFileSync('git', ['merge-file', '--union', PINS, 'base', 'theirs'], { cwd: project.dir })
    await project.pass({ two, other }, CI)
  })

  test('loses at most its last line to a kill at any byte', { timeout: 60_000 }, async () => {
    const { project, server, live } = await withApp((messages) => `{"key":"city"} é ${model(messages)}`)
    let written
    await live.pass(async () => {
      await turns(3)()
      written = readFileSync(project.path(PINS))
    })
    const property = fc.asyncProperty(fc.nat(written.length), async (length) => {
      writeFileSync(project.path(PINS), written.subarray(0, length))
      const whole = written.toString('utf8', 0, length + 1).match(/"kind":"call".*\n/g)?.length ?? 0
      server.take()
      await live.pass(turns(3))
      expect(server.calls).toHaveLength(3 - whole)
      await project.pass(turns(3), CI)
    })
    await fc.assert(property, { seed: 1, numRuns: 20 })
  })
})

test('identical requests at once are sent at once, and each is paid for only once', async () => {
  const { project, server, live } = await withApp(() => 'Fine')
  server.delay = 200
  const votes = () => (AiFake.record(), Promise.all([chat('Vote'), chat('Vote'), chat('Vote')]))
  await live.pass(votes)
  expect([server.mostInFlight, project.pins().length]).toEqual([3, 3])
  await project.pass(votes, CI)
})

/** Answers each call with its number, but for the first, which gets a 429. */
function busyAtFirst() {
  let calls = 0
  return () => (calls++ === 0 ? { status: 429, body: {} } : `Draft ${calls}`)
}

test("among identical requests, a retry takes the failed one's place", async () => {
  const { project, live } = await withApp(busyAtFirst())
  const seen = []
  const draft = () => chat('Draft').catch(() => chat('Draft'))
  const drafts = async () => (AiFake.record(), seen.push(await Promise.all([draft(), draft(), draft()])))
  await live.pass(drafts)
  await project.pass(drafts, CI)
  expect(seen[1]).toEqual(seen[0])
})

test("a sibling's answer is no retry", async () => {
  const { live } = await withApp(busyAtFirst())
  const drafts = () => (AiFake.record(), Promise.allSettled([chat('Draft'), chat('Draft'), chat('Draft')]))
  expect(await live.fail(drafts)).toContain('no retry replaced it')
})

test('a retry that starts before the first try has failed takes its place', async () => {
  const { project, server, live } = await withApp(busyAtFirst())
  server.delay = 300
  const asks = async () => {
    AiFake.record()
    const first = chat('Hi').catch(() => {})
    const late = new Promise((resolve) => setTimeout(resolve, 200))
    expect((await Promise.race([first, late])) ?? (await chat('Hi'))).toBe('Draft 2')
  }
  await live.pass(asks)
  expect(project.pins()).toEqual([expect.objectContaining({ key: expect.not.stringContaining('+') })])
})

test('a short file is pinned as its hash', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const data = btoa('DB_PASSWORD=hunter22')
  const content = [{ file_data: `data:text/plain;base64,${data}` }, { mimeType: 'text/plain', data }, { bytes: data }]
  await live.pass(() => (AiFake.record(), chat({ role: 'user', content })))
  expect(project.read(PINS)).not.toContain(data)
})

test('each row of a dataset keeps its own conversation, whichever opens first', async () => {
  const { project, server, live } = await withApp(() => 'Fine')
  server.reply = () => ({ body: { id: `conv_${server.calls.length}` } })
  const ids = [[], []]
  const opens = (slowRow) => () =>
    expect([0, 1]).toPassAtRate(
      async (row) => {
        AiFake.record()
        await new Promise((resolve) => setTimeout(resolve, row === slowRow ? 100 : 0))
        ids[row].push((await post('/conversations', {})).id)
      },
      { min: 1 },
    )
  await live.pass(opens(0))
  await project.pass(opens(1), CI)
  expect(ids.map((seen) => new Set(seen).size)).toEqual([1, 1])
})

test.each([
  ['keeps the turn that a failed test goes on from', 'r1', /Old/],
  ['replaces the recording of a test beside a failed one', undefined, /New/],
])('a refresh %s', async (_, previous_response_id, expected) => {
  const { project, server, live } = await withApp(() => 'Fine')
  const replies =
    (text) =>
    (_, { body }) =>
      text === 'New' && body.input === 'Two'
        ? { status: 500, body: {} }
        : { body: { id: `r${body.input === 'One' ? 1 : 2}`, output: [text] } }
  const pause = () => new Promise((resolve) => setTimeout(resolve, previous_response_id ? 0 : 200))
  const tests = {
    one: () => (AiFake.record(), post('/responses', { input: 'One' }).then(pause)),
    two: () => (AiFake.record(), post('/responses', { input: 'Two', previous_response_id })),
  }
  server.reply = replies('Old')
  await live.pass(tests)
  server.reply = replies('New')
  await live.run(tests, { ...REFRESH, concurrent: !previous_response_id })
  expect(JSON.stringify(project.pins().find(({ test }) => test === 'one').answers)).toMatch(expected)
})

test('a refresh keeps the recording of a trial whose verdict could not be had', async () => {
  const { project, server, live } = await withApp(() => 'Old')
  const rate = (evaluate) => () =>
    expect([1]).toPassAtRate(
      async () => expect((await converse(['Hi']))[0]).toSatisfyRubric('Greets', { judge: { name: 'j', evaluate } }),
      { min: 1 },
    )
  await live.pass(rate(async () => '{"score": 1}'))
  server.model = () => 'New'
  await live.fail(
    rate(async () => 'No verdict'),
    REFRESH,
  )
  expect(project.read(PINS)).not.toContain('New')
})
