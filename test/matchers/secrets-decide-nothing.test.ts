// Hiding a secret never decides a test, and never fails to hide it.
import { inspect } from 'node:util'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ORDINARY, planted } from '../secrets/planted.js'
import { chat, PINS, post, REFRESH, withApp } from './support/app.js'
import { AiFake, fakeJudge } from './support/harness.js'
import { CI } from './support/judges.js'

const KEY = `sk-${'a1'.repeat(12)}`
const stripe = (mode, digit) => `sk_${mode}_${`aB${digit}`.repeat(8)}`

/** A test of each kind of stored thing, for each value. The test judge passes every rubric. */
function testsOf(values) {
  const kinds = {
    pin: (value, n) => expect({ n, value, said: 'nothing' }).toSatisfyRubric('Says nothing'),
    baseline: (value) => expect(value).toMatchSemanticSnapshot(),
    recording: (value, n) => (AiFake.record(), chat(`${n}`, typeof value === 'string' ? value : JSON.stringify(value))),
    script: (value) => (fakeJudge().respondWithRubric(() => 1), expect(value).toSatisfyRubric('Is fine')),
  }
  return Object.fromEntries(
    values.flatMap((value, n) => Object.entries(kinds).map(([kind, run]) => [`${kind} ${n}`, () => run(value, n)])),
  )
}

const inCi = (env) => ({ env: { ...CI.env, ...env } })
const passing = ({ tests }) => Object.keys(tests).filter((name) => tests[name].status === 'passed')

test('a changed value never passes on what was stored for another', { timeout: 60_000 }, async () => {
  const markers = ['[redacted]', '[redacted:1]', '[redacted::1]', '[redacted~]', '[redacted:secret]', '[redacted:?]']
  const leaf = fc.constantFrom(...markers, 'ok', 'missing', 'WETH-USDC', '7f3a9c1e5b2d8a64', '0e1d2c3b4a596877', KEY)
  const holders = [
    (token) => ({ token }),
    (text) => `Your key is ${text}`,
    (token) => `{"errors":{"token":"${token}"}}`,
  ]
  const held = fc.tuple(fc.constantFrom(...holders), fc.uniqueArray(leaf, { minLength: 2, maxLength: 2 }))
  const drawn = (await fc.sample(held, { seed: 1, numRuns: 25 })).map(([hold, pair]) => pair.map(hold))
  const pairs = [
    ...ORDINARY,
    ...drawn,
    ...markers.map((marker) => [`Your key is ${marker}`, `Your key is ${KEY}`]),
    [{ user: 'ann', access_token: KEY }, { user: 'ann' }],
    [
      { user: 'bob', access_token: KEY },
      { user: 'bob', access_token: '' },
    ],
    ['client_secret=Zx9kq2Lm&amount=40', 'client_secret=Zx9kq2Lm&amount=400'],
    ['Password=Zx9kq2Lm;Database=test', 'Password=Zx9kq2Lm;Database=live'],
    ...[
      (value) => JSON.stringify([{ name: 'secret', value }, { name: 'role' }]),
      (value) => `[{password:12345678},{paid:${value}}]`,
      (value) => `{password:12345678,paid:${value}}`,
      (value) => `user=ann,password=q7Lm2Xw9,ok=${value}`,
      (value) => `password=q7Lm2Xw9|qty=${value}`,
      (value) => `[user=ann][password=q7Lm2Xw9][ok=${value}]`,
      (value) => `export DB_PASSWORD=q7Lm2Xw9;${value} shop`,
      (value) => `export DB_PASSWORD=q7Lm2Xw9;${value}`,
      (value) => `deploy --set-env-vars DB_PASSWORD=q7Lm2Xw9,NODE_ENV=${value}`,
      (value) => `helm install --set auth.rootPassword=<password>,auth.tlsEnabled=${value}`,
      (value) => `mount -o username=a,password=q7Lm2Xw9,${value} //a /b`,
      (value) => `login|ann|password=q7Lm2Xw9|${String(value).toUpperCase()}`,
      (value) => `password=q7Lm2Xw9&user[admin]=${value}`,
      (value) => `DB_PASSWORD=q7Lm2Xw9&&./${value}.sh`,
      (value) => `login(password=q7Lm2Xw9).then(${value})`,
      (value) => JSON.stringify({ text: `DB_PASSWORD=q7Lm2Xw9\nDEBUG=${value}\n` }, null, 2),
      (value) => inspect({ text: `DB_PASSWORD=q7Lm2Xw9\nDEBUG=${value}\n` }),
      (value) => `sqlserver://db:1433;encrypt=${value};user=ann@db;password=P@ssw0rd9xQ`,
      (value) => `1,https://a.test:8443,${value},ann@corp.test`,
      (value) => ({ password: value ? '__DB_PASSWORD__' : '@db.password@' }),
      (value) => ({ headers: { token: value ? 'WETH-USDC' : 'WBTC-DAI' } }),
    ].map((hold) => [true, false].map(hold)),
    ['pg://ann:hunter22@db', 'pg://ann:undefined@db'],
    [`https://a.test/?api_key=${KEY}`, 'https://a.test/?api_key='],
    [{ password: '[redacted]' }, { password: 'hunter2' }],
    [{ password: 'hunter2' }, { password: 'ann@example.com' }],
    ['Authorization: Token token=[redacted]', `Authorization: Token token=${'9f8a'.repeat(8)}`],
    ...['ch_3Nx8Lq2Zr7wKd93L', 'Q7A1B2'].map((id) => [1, 2].map((n) => ({ authorization: `approved ${id}${n}` }))),
    ['ann', 'bob'].map((user) => ['curl', '-u', `${user}:q7Lm2Xw9`]),
    [1, 4].map((n) => ({ command: 'go', args: ['test', './store/mysql', `-parallel=${n}`] })),
    [3306, 9999].map((port) => ['docker', 'run', '--name', 'mysql', `-p${port}:3306`]),
    [1, 2].map((n) => ({ authorization: `OAuth2 https://login.example.test/tenant${n}/v2.0` })),
    ['new', 'old'].map((age) => `user.password = ${age}Password1;`),
    [1, 2].map((n) => `password = user.pw${n}`),
    [{ password: '#login-pw' }, { password: '#id_password' }],
    ['-perm', '-path'].map((flag) => ({ command: 'find', args: ['/var/lib/mysql', flag, '644'] })),
    ['3OafOqJ0...', 'a8Kd93LmQ2xZ'.repeat(3)].map((rest) => `Authorization: Bearer ghp_${rest}`),
    ['deploy1', 'admin2'].map((user) => `adduser --disabled-password ${user}`),
    [1000, 2000].map((group) => `curl -s a.test | docker run -u 1000:${group} shop`),
    ['sk-ant-...pvAA', KEY].map((key) => ({ Authorization: `Bearer ${key}` })),
    [{ jiraKey: 'PROJ-1234' }, { jiraKey: 'PROJ-9999' }],
    [{ accountKey: 'ACC-10023' }, { accountKey: 'ACC-20931' }],
    [{ roleKey: 'org:member' }, { roleKey: 'org:admin' }],
    [{ pass: '12/15 tests' }, { pass: '0/15 tests' }],
    ...['xxx', 'FILTERED', '$encrypted$'].map((password) => [{ password }, { password: 'q7Lm2Xw9' }]),
    ['OPENAI_API_KEY=INSERT_KEY_HERE', `OPENAI_API_KEY=${KEY}`],
    [stripe('test', 1), stripe('live', 1)],
    [{ apiKey: stripe('live', 1) }, { apiKey: stripe('test', 1) }],
    [`AKIA${'IOSFODNN7'}EXAMPLE`, `AKIA${'Q7'.repeat(8)}`],
    [{ apiKey: KEY }, { apiKey: `${KEY}\n` }],
    [{ apiKey: KEY }, { apiKey: ` ${KEY}` }],
    [{ authorization: `Bearer ${KEY}` }, { authorization: `Bearer ${KEY}\r\n` }],
    [{ password: 'secrets/db.txt' }, { password: 'secrets/mail.txt' }],
    [{ credentials: 'ann@example.com' }, { credentials: 'bob@example.com' }],
    [{ apiKey: 'acme-1' }, { apiKey: 'acme-2' }],
    [{ signingKey: 'acme_v1' }, { signingKey: 'acme_v2' }],
    [{ accessToken: 4_812_007 }, { accessToken: 5_912_007 }],
    [{ password: 'muss eine Ziffer enthalten' }, { password: 'muss einen Buchstaben enthalten' }],
  ]
  const { project, live } = await withApp(() => 'Fine')
  const [before, after] = [0, 1].map((side) => testsOf(pairs.map((pair) => pair[side])))
  await live.pass(before)
  await project.pass(before, CI)
  expect(passing(await project.run(after, CI))).toEqual([])
})

test('a field counts wherever an object keeps it', async () => {
  const state = Symbol('state')
  const holders = [
    (n) => ({ id: 1, [state]: n }),
    (n) => Object.assign([1], { total: n }),
    (n) => Object.assign([1], { [state]: n }),
    (n) => Object.assign(new Error('a'), { [state]: n }),
    (n) => Object.assign(new Map([['a', 1]]), { [state]: n }),
    (n) => Object.assign(Object.create({ price: n }), { id: 1 }),
    (n) => Object.assign(Object.create(Object.assign(Object.create(null), { price: n })), { id: 1 }),
  ]
  const { project, live } = await withApp(() => 'Fine')
  const [before, after] = [1, 2].map((n) =>
    Object.fromEntries(
      Object.entries(testsOf(holders.map((hold) => hold(n)))).filter(([name]) => !name.startsWith('recording')),
    ),
  )
  await live.pass(before)
  await project.pass(before, CI)
  expect(passing(await project.run(after, CI))).toEqual([])
})

test('a planted secret is never stored or sent, and another in its place replays', { timeout: 60_000 }, async () => {
  const { project, server, live } = await withApp((messages) => messages[1].content)
  const draw = (seed) => planted(seed).filter((_, at) => at % 3 === 0 || at % 5 === 0)
  const run = await live.pass(testsOf(draw(1).map(([, , value]) => value)))
  const judged = server.calls.filter(({ body }) => body.model !== 'app')
  const seen = JSON.stringify([project.read(PINS), [...project.snapshots], judged, run.annotations])
  expect(draw(1).filter(([, secret]) => seen.includes(secret))).toEqual([])
  await project.pass(testsOf(draw(2).map(([, , value]) => value)), CI)
})

test('a key for test mode is hidden, can be rotated, and may be the default of a variable', async () => {
  const { project, server, live } = await withApp((messages) => messages[1].content)
  const env = { STRIPE_KEY: stripe('live', 1) }
  await live.pass(testsOf([`Use ${stripe('test', 1)}`, `Pay with ${env.STRIPE_KEY}`]), { env })
  const judged = server.calls.filter(({ body }) => body.model !== 'app')
  expect(JSON.stringify([project.read(PINS), [...project.snapshots], judged])).not.toContain('sk_')
  await project.pass(testsOf([`Use ${stripe('test', 2)}`, `Pay with ${stripe('test', 3)}`]), CI)
  for (const STRIPE_KEY of [stripe('test', 1), 'dummy-value'])
    await project.pass(testsOf([`Use ${STRIPE_KEY}`]), inCi({ STRIPE_KEY }))
  expect(passing(await project.run(testsOf([`Use ${env.STRIPE_KEY}`]), inCi(env)))).toEqual([])
})

test("a variable's real key in the place of an example is a change", async () => {
  const { project, live } = await withApp(() => 'Fine')
  const SHOP_KEY = `AKIA${'YVKQHZTR'.repeat(2)}`
  await live.pass(testsOf([`Id AKIA${'IOSFODNN7'}EXAMPLE`]))
  expect(passing(await project.run(testsOf([`Id ${SHOP_KEY}`]), inCi({ SHOP_KEY })))).toEqual([])
})

test("a dummy stands in for the id of AWS's key", async () => {
  const { project, live } = await withApp(() => 'Fine')
  const run = (AWS_ACCESS_KEY_ID, env) => [testsOf([`Id ${AWS_ACCESS_KEY_ID}`]), { env: { ...env, AWS_ACCESS_KEY_ID } }]
  await live.pass(...run(`AKIA${'Q7'.repeat(8)}`))
  for (const dummy of ['dummy-value', `AKIA${'IOSFODNN7'}EXAMPLE`]) await project.pass(...run(dummy, CI.env))
})

test('a secret variable that is the key of an object is not printed', async () => {
  const { project } = await withApp(() => 'Fine')
  const SHOP_KEY = 'Zx81kQp0LmN4bV7c9d'
  const output = { sessions: { [SHOP_KEY]: 'ann' } }
  const judge = () => fakeJudge({ snapshot: false })
  const { tests } = await project.run(
    {
      rubric: () => (judge().respondWithRubric({ score: 0 }), expect(output).toSatisfyRubric('Is fine')),
      drift: () => (judge().respondWithDrift({ similarityScore: 0 }), expect(output).toBeSemanticallyStable({})),
      grounding: () => (
        judge().respondWithGrounding([{ claim: 'Ann is in.', passage: null, supported: false }]),
        expect(output).toBeGroundedIn('Nobody is in.')
      ),
      rate: () => expect([output]).toPassAtRate(() => false, { min: 1 }),
    },
    { env: { SHOP_KEY } },
  )
  for (const { message } of Object.values(tests)) {
    expect(message).toContain('[redacted] 0')
    expect(message).not.toContain(SHOP_KEY)
  }
})

test.each([KEY, 'Zx81kQp0LmN4bV7c9d', 'hunter22'])('CI needs only a dummy in the variable of %s', async (real) => {
  const { project, live } = await withApp(() => 'Fine')
  const run = (how, SHOP_KEY, env = {}) =>
    how.pass(
      testsOf([
        `Use ${SHOP_KEY}`,
        { token: SHOP_KEY },
        { secret: SHOP_KEY },
        { apiKey: SHOP_KEY, note: `Use ${SHOP_KEY}` },
      ]),
      {
        env: { ...env, SHOP_KEY, CRM_TOKEN: env.CI ? SHOP_KEY : '' },
      },
    )
  await run(live, real)
  for (const dummy of ['dummy-value', 'dummy-value-1', 'some_value', 'xxxxxxxx', 'Qw93nBv1Xz'])
    await run(project, dummy, CI.env)
})

test('what is stored for a short password is the same for any other', async () => {
  const stored = async (password) => {
    const { project, live } = await withApp(() => 'Fine', { options: { redact: [/pin\w+/] } })
    const values = [
      `Use ${password}`,
      { password: `${password}!` },
      { secret: `${password}?` },
      `pg://a:${password}0@db`,
      { auth: `ann:${password}` },
      { token: `pg://a:${password}1@db` },
      { token: `ann:pin${password.slice(1)}` },
    ]
    await live.pass(testsOf(values), { env: { DB_PASSWORD: password } })
    return [project.read(PINS).replace(/"ms":\d+/g, ''), [...project.snapshots]]
  }
  expect(await stored('hunter2')).toEqual(await stored('s3same9'))
})

test('a secret in a rubric or a contract is told from another in the output', async () => {
  const { project, live } = await withApp(() => 'Fine', { options: { redact: [/\w+@example\.com/] } })
  const sentTo = (address) => ({
    rubric: () => expect(`${address} got mail`).toSatisfyRubric('Says that ann@example.com got mail'),
    contract: () =>
      expect(`To ${address}`).toBeSemanticallyStable(`For ${address}`, {
        contract: { systemRules: ['Write only to ann@example.com'] },
      }),
  })
  await live.pass(sentTo('ann@example.com'))
  expect(passing(await project.run(sentTo('bob@example.com'), CI))).toEqual([])
})

test("a credential that is gone from a tool's result is another request", async () => {
  const { project, live } = await withApp(() => 'Fine')
  const sends = (result) => () => (AiFake.record(), chat({ role: 'tool', result }, 'Go on'))
  await live.pass(sends({ access_token: KEY }))
  expect(await project.fail(sends({}), CI)).toContain('not run')
})

test('the app gets a password that its own request shows openly', async () => {
  const { live } = await withApp(() => '{"password":"hunter22"}')
  await live.pass(async () => {
    AiFake.record()
    expect(await chat('Log in with hunter22')).toBe('{"password":"hunter22"}')
  })
})

test('a baseline for the value of a variable holds for no other word', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const says = (word) => () => expect(`Your key is ${word}`).toMatchSemanticSnapshot()
  await live.pass(says('Zx81kQp0LmN4bV7c9d'), { env: { SHOP_KEY: 'Zx81kQp0LmN4bV7c9d' } })
  await project.pass(says('Zx81kQp0LmN4bV7c9d'), CI)
  expect(await project.fail(says('unavailable'), CI)).toContain('not run')
})

test('a miss does not print a secret that an older pin holds', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const asks = (verb) => () => (AiFake.record(), chat(`${verb} with hunter22`).catch(() => {}))
  await live.pass(asks('Log in'))
  const message = await project.fail(asks('Sign in'), { env: { ...CI.env, DB_PASSWORD: 'hunter22' } })
  expect(message).toContain('Log in with')
  expect(message).not.toContain('hunter22')
})

test("the default of a credential's schema is hidden", async () => {
  const { project, live } = await withApp(() => 'Fine')
  await live.pass(() => expect({ password: { type: 'string', default: 'hunter22' } }).toMatchSemanticSnapshot())
  expect([...project.snapshots.values()].join()).toContain('"default": "[redacted:1]"')
})

test('an older baseline that shows a secret still holds, until -u writes it without', async () => {
  const { project } = await withApp(() => 'Fine')
  const [says, env] = [() => expect('Log in with hunter22').toMatchSemanticSnapshot(), { DB_PASSWORD: 'hunter22' }]
  await project.pass(says)
  await project.pass(says, { env: { ...CI.env, ...env } })
  await project.pass(says, { env, update: true })
  expect([...project.snapshots.values()]).toEqual(['"Log in with [redacted:DB_PASSWORD]"'])
})

test.each([
  [
    '[{"name":"password","value":null},{"name":"email","value":"a"}]',
    [
      { name: 'password', value: null },
      { name: 'email', value: 'a' },
    ],
  ],
  ['[{"password":48120073},{"id":1}]', [{ password: '[redacted]' }, { id: 1 }]],
  ['{ "password": 48120073, "id": 1 }', { password: '[redacted]', id: 1 }],
])('the answer %s reaches the app as JSON', async (answer, data) => {
  const { live } = await withApp(() => answer)
  await live.pass(async () => {
    AiFake.record()
    expect(JSON.parse(await chat('Fill in the form'))).toEqual(data)
  })
})

test.each(['Zx81kQp0LmN4bV7c9d', 'hunter22'])("a tool's description may hold the variable of %s", async (real) => {
  const { project, live } = await withApp(() => 'Fine')
  const asks = (verb, key) => () =>
    expect({ name: 'shop', description: `${verb} https://shop.test/?key=${key}` }).not.toTriggerOn('Hello', {
      against: { name: 'other', description: 'Other' },
    })
  await live.pass(asks('Calls', real), { env: { SHOP_KEY: real, SHOP_PASSWORD: real.length < 16 ? real : '' } })
  const withDummy = inCi({ SHOP_KEY: 'dummy-value-1' })
  await project.pass(asks('Calls', 'dummy-value-1'), withDummy)
  expect(await project.fail(asks('Deletes', 'dummy-value-1'), withDummy)).toContain('not run')
})

test.each([
  ['keys', ['a1', 'b2', 'c3', 'd4'].map((part) => `sk-${part.repeat(12)}`)],
  ['passwords', ['hunter22', 's3same99', 'p@ss/w0rd', 'Zx71kQ']],
])('one of two %s in place of the other is a change', async (_, [a, b, c, d]) => {
  const { project, live } = await withApp(() => 'Fine')
  const tests = (...pairs) => testsOf(pairs.map(([old, now]) => ({ oldPassword: old, newPassword: now })))
  await live.pass(tests([a, b], [a, a]))
  await project.pass(tests([c, d], [d, d]), CI)
  expect(passing(await project.run(tests([a, a], [a, b]), CI))).toEqual([])
})

test('one secret variable in place of another is a change', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const real = { TEST_KEY: 'Zx81kQp0LmN4bV7c9d', PROD_KEY: 'Qw93nBv1Xz5tRe7y2u', OLD_KEY: KEY }
  const dummies = { TEST_KEY: 'dummy-value-1', PROD_KEY: 'dummy-value-2', OLD_KEY: 'dummy-value-3' }
  const right = (env) => testsOf([`Use ${env.TEST_KEY}`, `Swap ${env.OLD_KEY} for ${env.OLD_KEY}`])
  const wrong = (env) => testsOf([`Use ${env.PROD_KEY}`, `Swap ${env.OLD_KEY} for ${env.PROD_KEY}`])
  await live.pass(right(real), { env: real })
  for (const env of [real, dummies]) {
    await project.pass(right(env), { env: { ...CI.env, ...env } })
    expect(passing(await project.run(wrong(env), { env: { ...CI.env, ...env } }))).toEqual([])
  }
})

const HOLDERS = [(key) => `Authorization: Bearer ${key}`, (apiKey) => ({ apiKey }), (key) => `Use ${key}`]
const TOKENS = { READ_TOKEN: KEY, ADMIN_TOKEN: `sk-${'b2'.repeat(12)}` }

test('one variable in place of another is a change where a shape or a place gives the secret away too', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const tests = (one, other) => testsOf([...HOLDERS.map((hold) => hold(one)), { oldPassword: one, newPassword: other }])
  await live.pass(tests(TOKENS.READ_TOKEN, TOKENS.ADMIN_TOKEN), { env: TOKENS })
  for (const env of [TOKENS, { READ_TOKEN: 'dummy-read', ADMIN_TOKEN: 'dummy-admin' }]) {
    await project.pass(tests(env.READ_TOKEN, env.ADMIN_TOKEN), inCi(env))
    expect(passing(await project.run(tests(env.ADMIN_TOKEN, env.READ_TOKEN), inCi(env)))).toEqual([])
  }
})

test("a variable's secret that changes places with another secret is a change", async () => {
  const { project, live } = await withApp(() => 'Fine')
  const tests = (read, write) => testsOf([`Read ${read}, write ${write}`])
  await live.pass(tests(KEY, TOKENS.ADMIN_TOKEN), { env: { READ_TOKEN: KEY } })
  expect(passing(await project.run(tests(TOKENS.ADMIN_TOKEN, KEY), inCi({ READ_TOKEN: KEY })))).toEqual([])
})

test('a secret may come from a variable of another name, or from none, where its own is not set', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const tests = (key) => testsOf(HOLDERS.map((hold) => hold(key)))
  await live.pass(tests(KEY), { env: { GH_TOKEN: KEY } })
  await project.pass(tests('dummy-value'), inCi({ GITHUB_TOKEN: 'dummy-value' }))
  await project.pass(tests(TOKENS.ADMIN_TOKEN), CI)
})

test('a word that some variable holds is no dummy for a secret', async () => {
  const { project, live } = await withApp(() => 'Fine')
  await live.pass(testsOf([{ token: KEY }, `Sorted by ${KEY}`, { password: KEY }]))
  const env = inCi({ BASE_TOKEN: 'WETH-USDC', SORT_KEY: 'created_at', REQUIRE_PASSWORD: 'false' })
  const changed = testsOf([{ token: 'WETH-USDC' }, 'Sorted by created_at', { password: 'false' }])
  expect(passing(await project.run(changed, env))).toEqual([])
})

test("a test's own password replays where a variable happens to hold it", async () => {
  const { project, live } = await withApp(() => 'Fine')
  await live.pass(testsOf([{ password: 'test' }]))
  await project.pass(testsOf([{ password: 'test' }]), inCi({ SHOP_KEY: 'test' }))
})

test('questions that differ only in their variables each keep a pin, through a refresh and -u', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const tests = (env) => ({
    read: () => expect(`Use ${env.READ_TOKEN}`).toSatisfyRubric('Says Use'),
    admin: () => expect(`Use ${env.ADMIN_TOKEN}`).toSatisfyRubric('Says Use'),
    asksRead: () => (AiFake.record(), chat(`Use ${env.READ_TOKEN}`)),
    asksAdmin: () => (AiFake.record(), chat(`Use ${env.ADMIN_TOKEN}`)),
  })
  await live.pass(tests(TOKENS), { env: TOKENS })
  await live.pass(tests(TOKENS), { env: { ...TOKENS, ...REFRESH.env }, update: true })
  expect(project.pins().filter(({ secrets }) => secrets)).toHaveLength(4)
  const shared = { READ_TOKEN: 'dummy-value', ADMIN_TOKEN: 'dummy-value' }
  for (const env of [TOKENS, shared]) await project.pass(tests(env), inCi(env))
})

test('an output that differs from its baseline replays with any dummy', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const says = (key, end) => () => expect(`We will use the key ${key} for it${end}`).toMatchSemanticSnapshot()
  for (const end of ['', '.']) await live.pass(says(KEY, end), { env: { SHOP_KEY: KEY } })
  for (const dummy of ['dummy-value', 'some_value'])
    await project.pass(says(dummy, '.'), inCi({ SHOP_KEY: dummy, CRM_TOKEN: dummy }))
})

test('a key that stands where something was ignored is a change', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const judges = (id) => () => expect(`Order ${id}`).toSatisfyRubric('Says Order', { ignore: /ord_\d+/ })
  await live.pass(judges('ord_171'))
  const SHOP_KEY = 'Zx81test0LmN4bV7c9d'
  expect(await project.fail(judges(SHOP_KEY), inCi({ SHOP_KEY }))).toContain('not run')
})

test('a password that a URL has to escape may replace one that it need not', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const tests = (password) => testsOf([{ address: `pg://ann:${encodeURIComponent(password)}@db`, password }])
  await live.pass(tests('hunter22'))
  await project.pass(tests('p@ss/w0rd'), CI)
})

test('a miss names the variables that share a dummy', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const text = () => `Swap ${process.env.OLD_KEY} for ${process.env.NEW_KEY}`
  const asks = () => (AiFake.record(), chat(text()).catch(() => {}))
  const judges = () => expect(text()).toSatisfyRubric('Says Swap')
  await live.pass({ asks, judges }, { env: { OLD_KEY: KEY, NEW_KEY: 'Zx81kQp0LmN4bV7c9d' } })
  const { tests } = await project.run(
    { asks, judges },
    { env: { ...CI.env, OLD_KEY: 'dummy-key', NEW_KEY: 'dummy-key' } },
  )
  for (const { message } of Object.values(tests)) expect(message).toContain('NEW_KEY and OLD_KEY hold the same value')
})

test('`redact` reaches the name of a command that judges', async () => {
  const { project, live } = await withApp(() => 'Fine', { options: { redact: ['tenant-71'] } })
  const command = [process.execPath, '-p', `'{"score":1,"reasoning":"Fine"}'`, 'tenant-71']
  await live.pass(() => expect('Hello').toSatisfyRubric('Greets', { judge: { command } }))
  expect(JSON.parse(project.read(PINS)).by).toMatch(/ \[redacted]$/)
})

test('a variable that holds a name with a number is not hidden', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const run = (ISSUE_KEY, env) => [testsOf([`Closed ${ISSUE_KEY}`]), { env: { ...env, ISSUE_KEY } }]
  await live.pass(...run('PROJ-1234'))
  expect(passing(await project.run(...run('PROJ-9999', CI.env)))).toEqual([])
})

test('the value of a variable is found however a program escaped it', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const escapes = [
    (text) => JSON.stringify(JSON.stringify(JSON.stringify(text))),
    (text) => JSON.stringify(text).replace(/[&<]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`),
    (text) => text.replace(/\W/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`),
    (text) => text.replace(/\W/g, (sign) => `&#${sign.charCodeAt(0)};`),
    (text) => text.replace(/\W/g, '\\$&'),
  ]
  const run = (DB_PASSWORD, env) => [
    testsOf(escapes.map((escape) => `Use ${escape(DB_PASSWORD)} now`)),
    { env: { ...env, DB_PASSWORD } },
  ]
  await live.pass(...run('cy8Bq&l"SAw<JI!'))
  expect(JSON.stringify([project.read(PINS), [...project.snapshots]])).not.toContain('cy8Bq')
  await project.pass(...run('dummy_value', CI.env))
})

test('CI may set only one of two variables that held one secret', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const real = 'Zx81kQp0LmN4bV7c9d'
  await live.pass(testsOf([`Use ${real}`]), { env: { GH_TOKEN: real, SHOP_TOKEN: real } })
  await project.pass(testsOf(['Use dummy-value']), { env: { ...CI.env, SHOP_TOKEN: 'dummy-value' } })
})

test("a tool's description tells one variable from another, and takes any dummy", async () => {
  const { project, live } = await withApp(() => 'Fine')
  const asks = (key) => () =>
    expect({ name: 'shop', description: `Signs with ${key}` }).not.toTriggerOn('Hello', {
      against: { name: 'other', description: 'Other' },
    })
  const env = { SHOP_KEY: 'Zx81kQp0LmN4bV7c9d', ADMIN_KEY: 'Qw93nBv1Xz5tRe7y2u' }
  await live.pass(asks(env.SHOP_KEY), { env })
  expect(await project.fail(asks(env.ADMIN_KEY), { env: { ...CI.env, ...env } })).toContain('not run')
  expect(await project.fail(asks('[redacted:SHOP_KEY]'), CI)).toContain('not run')
  await project.pass(asks('changeme'), { env: { ...CI.env, SHOP_KEY: 'changeme' } })
})

test('a dummy replays where `ignore` matched the real value', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const ignore = /[\da-f]{8}-[\da-f-]{27}/
  const run = (SHOP_API_KEY, env) => [
    {
      asks: () => (AiFake.record({ ignore }), chat(`Use ${SHOP_API_KEY}`)),
      judges: () => expect(`Use ${SHOP_API_KEY}`).toSatisfyRubric('Says Use', { ignore }),
    },
    { env: { ...env, SHOP_API_KEY } },
  ]
  await live.pass(...run('3f2b8c1e-7a4d-4e9b-b1c2-5d6e7f8a9b0c'))
  await project.pass(...run('dummy-value', CI.env))
})

test.each(['ignore', 'redact'])('values under `%s` may come back as keys, in any order', async (option) => {
  const pattern = /ord_\d+/
  const model = (messages) => messages[0].content
  const { project, live } = await withApp(model, { options: option === 'redact' ? { redact: [pattern] } : {} })
  const orders = (ids) => async () => {
    AiFake.record(option === 'ignore' ? { ignore: pattern } : {})
    const [first, second] = (await chat(`Ship ${ids}`)).slice(5).split(',')
    await chat(`Ship ${ids}`, { role: 'assistant', content: '', input: { [first]: 1, [second]: 2 } })
  }
  await live.pass(orders(['ord_171', 'ord_282']))
  await project.pass(orders(['ord_993', 'ord_404']), CI)
})

test('a baseline with a contract replays with a dummy', async () => {
  const { project, live } = await withApp(() => 'Fine')
  const contract = { systemRules: ['Be brief'] }
  const run = (DB_PASSWORD, env) => [
    () => expect(`connect(password=${DB_PASSWORD})`).toMatchSemanticSnapshot({ contract }),
    { env: { ...env, DB_PASSWORD } },
  ]
  await live.pass(...run('Zx81kQp0Lm'))
  for (const dummy of ['dummy_password', 'changeme']) await project.pass(...run(dummy, CI.env))
})

test('a repeated request gets each of its answers, though they give its secret away', async () => {
  let takes = 0
  const { project, live } = await withApp(([{ content }]) => `${++takes} ${content}`)
  const run = (DB_PASSWORD) => async () => {
    AiFake.record()
    for (const take of [1, 2, 3]) expect(await chat(`Use ${DB_PASSWORD}`)).toBe(`${take} Use ${DB_PASSWORD}`)
  }
  await live.pass(run('Harbor5837x'), { env: { DB_PASSWORD: 'Harbor5837x' } })
  for (const DB_PASSWORD of ['Harbor5837x', 'dummy-value']) await project.pass(run(DB_PASSWORD), inCi({ DB_PASSWORD }))
})

test("another variable in a request's settings is a change, and an unset one is not", async () => {
  const { project, live } = await withApp(() => 'Fine')
  const asks = (authorization) => async () => {
    AiFake.record()
    await post('/chat/completions', { messages: [{ content: 'Hi' }], tools: [{ type: 'mcp', authorization }] })
  }
  await live.pass(asks(TOKENS.READ_TOKEN), { env: TOKENS })
  await project.pass(asks(undefined), CI)
  await project.pass(asks('dummy-value'), inCi({ READ_TOKEN: 'dummy-value' }))
  expect(await project.fail(asks(TOKENS.ADMIN_TOKEN), inCi(TOKENS))).toContain('not run')
})

test('tests that only their variables tell apart each keep their own answer under one dummy', async () => {
  const { project, live } = await withApp(([{ content }]) => (content.includes(KEY) ? 'denied' : 'granted'))
  const asks = (token, answer) => async () => (AiFake.record(), expect(await chat(`Use ${token}`)).toBe(answer))
  const tests = (env) => ({ read: asks(env.READ_TOKEN, 'denied'), admin: asks(env.ADMIN_TOKEN, 'granted') })
  await live.pass(tests(TOKENS), { env: TOKENS })
  const shared = { READ_TOKEN: 'dummy-value', ADMIN_TOKEN: 'dummy-value' }
  await project.pass(tests(shared), inCi(shared))
})

test('requests that only their variables tell apart may come in any order', async () => {
  const { project, live } = await withApp(
    ([{ content }]) => `${content.includes(KEY) ? 'denied' : 'granted'} ${content}`,
  )
  const asks = (order) => async () => {
    AiFake.record()
    for (const token of order)
      expect(await chat(`Use ${token}`)).toBe(`${token === KEY ? 'denied' : 'granted'} Use ${token}`)
  }
  await live.pass(asks(Object.values(TOKENS)), { env: TOKENS })
  await project.pass(asks(Object.values(TOKENS).toReversed()), inCi(TOKENS))
})

test.each([
  (password) => `Cookie: session=${encodeURIComponent(password)}`,
  (password) => `declare -x DB_PASSWORD="${password.replace('$', '\\$')}"`,
  (password) => `A=1\nDB_PASSWORD=${password.replace('$', '$$$$')}`,
])("a password that the model repeats without its escapes comes back as this run's: %s", async (write) => {
  const { project, live } = await withApp(() => 'Using kmwgl7$2qqaKE4')
  const run = (password) => async () => (AiFake.record(), expect(await chat(write(password))).toBe(`Using ${password}`))
  await live.pass(run('kmwgl7$2qqaKE4'))
  expect(project.read(PINS)).not.toContain('kmwgl7')
  for (const password of ['Zx71$kQp0', 'Lm82aBc9']) await project.pass(run(password), CI)
})

test.each(['POSTGRES_PASSWORD=mysecretpassword', `AKIA${'A'.repeat(9)}EXAMPLE`])(
  "a manual's example reaches the app: %s",
  async (answer) => {
    const { live } = await withApp(() => answer)
    await live.pass(async () => (AiFake.record(), expect(await chat('How?')).toBe(answer)))
  },
)

test('a password that a recorded request named is hidden where the answer under test repeats it', async () => {
  const { project, server, live } = await withApp(([{ content }]) => `Sure, it is ${content.split('=')[1]}`)
  const asks = (password) => async () => {
    AiFake.record()
    const answer = await chat(`DB_PASSWORD=${password}`)
    await expect(answer).toSatisfyRubric('Says Sure')
    await expect({ answer }).toMatchSemanticSnapshot()
  }
  await live.pass(asks('Qx8LmN3vJ1hG'))
  expect(JSON.stringify([project.read(PINS), [...project.snapshots], server.calls.slice(1)])).not.toContain('Qx8LmN3v')
  await project.pass(asks('Zr5TkW2pB9cD'), CI)
})
