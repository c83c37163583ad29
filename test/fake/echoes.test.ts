// The way of an answer into its pin and back to the app, in a run whose hidden values differ from the recorded ones.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { answerScrub, withEchoes } from '../../src/fake/record/echoes.js'
import { scrubEvents } from '../../src/fake/record/events.js'
import { fromPinned, toPinned } from '../../src/fake/record/pinned-answer.js'
import { maskRequest } from '../../src/fake/record/pinned-request.js'

const { stringify } = JSON
const ignore = [/ord_\d+/, /C:\\+Temp\\+\w+/, 'input.id']
const redact = [/\w+@example\.test/, 'José Li']
const mask = (input) =>
  maskRequest({ endpoint: 'POST /a', request: { model: 'm', prompt: 'Go', input } }, ignore, redact, [])

function replayed(recorded, answer, now = recorded, streams = false) {
  const { scrub, echoes } = answerScrub(mask(recorded), redact, [])
  const pinned = streams
    ? scrubEvents(
        answer.map((data) => ({ data: structuredClone(data) })),
        scrub,
      ).map(({ data }) => data)
    : scrub(answer)
  return {
    pin: stringify(pinned),
    got: echoes() ? withEchoes(pinned, echoes(), mask(now).places(), new Map()) : pinned,
  }
}

const pem = (line) => `-----BEGIN PRIVATE KEY-----\n${line.repeat(8)}\n-----END PRIVATE KEY-----\n`

test.each([
  ['an address', (to) => ({ to }), 'ann71@example.test', 'bob82@example.test'],
  ['a path in JSON text', (cwd) => stringify({ cwd }), 'C:\\Temp\\run71', 'C:\\Temp\\run82'],
  ['a key in JSON text', (key) => stringify({ key }), pem('Zx71kQp0'), pem('Lm82aBc9')],
  ['a password with escapes', (password) => stringify({ password }), 'Zx71"\\é &', 'Lm82\\"\t+'],
  ['a password in a word of Chinese', (password) => ({ password }), 'Zx71kQ', 'Lm82aB'],
])('%s comes back as the model spelt it', (_, request, before, now) => {
  const answer = (value) => ({
    text: `它是${value}吗 https://a.test/?to=${encodeURIComponent(value)}`,
    arguments: stringify({ value, body: stringify({ value }) }),
    input: { type: value, [value]: 1 },
  })
  const { pin, got } = replayed(request(before), answer(before), request(now))
  expect([got, pin]).toEqual([answer(now), expect.not.stringContaining('71')])
})

const indent = (text) => text.trim().replaceAll('\n', '\n    ')
const [KEY, NEXT_KEY] = [pem('Zx71kQp0'), pem('Lm82aBc9')]

test.each([
  [
    'decoded from a URL',
    (value) => `pg://ann:${encodeURIComponent(value)}@db`,
    (value) => `Use \`${value}\``,
    'Zx@71kQ!',
  ],
  [
    'in a URL, where the first needed no escapes',
    (password) => ({ password }),
    (value) => `pg://ann:${encodeURIComponent(value)}@db`,
    'Zx71kQp0',
  ],
  [
    'in JSON after a remark',
    (password) => ({ password }),
    (value) => `Send ${stringify({ value })}`,
    'Zx71kQp0',
    'Lm"82\\a',
  ],
  [
    'as XML has it',
    (password) => ({ password }),
    (value) => `<a>${value.replaceAll('&', '&amp;')}</a>`,
    'Zx&71kQp',
    'Lm82&&aB',
  ],
  [
    'decoded from an attribute',
    (value) => `<user password="${value.replace('&', '&amp;')}"/>`,
    String,
    'Zx&71kQp',
    'Lm82&aB',
  ],
  ['in lower case', String, (to) => to.toLowerCase(), 'Ann71@example.test', 'Bob82@example.test'],
  ['in a .env file', String, (key) => `PRIVATE_KEY="${key}"`, KEY, NEXT_KEY],
  ['indented', String, (key) => `key: |\n    ${indent(key)}\n`, KEY, NEXT_KEY],
  ['no longer indented', (key) => `key: |\n    ${indent(key)}\n`, String, KEY, NEXT_KEY],
  ['from one line', (key) => `PRIVATE_KEY=${stringify(key)}`, String, KEY, NEXT_KEY],
  [
    'from after a line break in JSON',
    (to) => `Found: ${stringify({ text: `To\n${to}` })}`,
    String,
    'ann71@example.test',
    'bob82@example.test',
  ],
])('a secret comes back %s', (_, request, answer, before, now = 'Lm/82#a@B') => {
  const { pin, got } = replayed(request(before), { text: answer(before) }, request(now))
  expect([got.text, pin]).toEqual([answer(now), expect.not.stringContaining('71')])
})

test('a password that is also a word of the request stays that word', () => {
  const url = (password) => `pg://postgres:${password}@db`
  expect(replayed(url('postgres'), { text: 'psql -U postgres' }, url('dummy-pass')).got).toEqual({
    text: 'psql -U postgres',
  })
})

test.each([
  (secret) => ({ id: { headers: { authorization: `Bearer ${secret}` } } }),
  (secret) => ({ id: `DEBUG DB_PASSWORD=${secret} is set` }),
])('a secret inside an ignored value comes back, and is not stored', (request) => {
  const answer = (secret) => ({ text: `I used ${secret} as ann` })
  const [before, now] = ['Zx71kQp0Lm4Rt', 'Lm82aBc9Qw5Er']
  const { pin, got } = replayed(request(before), answer(before), request(now))
  expect([got, pin]).toEqual([answer(now), expect.not.stringContaining('71')])
})

test('an ignored value that the request also shows stays as it is', () => {
  const answer = { text: 'Your total is 1200' }
  expect(replayed({ id: 1200, total: 1200 }, answer, { id: 1377, total: 1200 }).got).toEqual(answer)
})

test.each([
  (value) => `login "${value.replaceAll('$', '\\$')}"`,
  (value) => `login ${value.replace(/\W/g, '\\$&')}`,
  (value) => `login '${value.replaceAll("'", "'\\''")}'`,
  (value) => `ALTER USER ann PASSWORD '${value.replaceAll("'", "''")}'`,
  (value) => `DB_PASSWORD: ${value.replaceAll('$', () => '$$')}`,
])('a password keeps the escapes of %s', (spell) => {
  const answer = (value) => ({ text: spell(value), arguments: stringify({ command: spell(value) }) })
  const [before, now] = ["Zx$k'Qp71L", "L'm8$2aBc"]
  const { pin, got } = replayed({ password: before }, answer(before), { password: now })
  expect([got, pin]).toEqual([answer(now), expect.not.stringContaining('71')])
})

test('an id comes back where its label was ignored with it', () => {
  const request = (id) => ({ id: `Order id: ${id}` })
  expect(replayed(request('ord_71'), { text: 'See ord_71' }, request('ord_82')).got).toEqual({ text: 'See ord_82' })
})

test('a value that was the key of an object comes back', () => {
  const { pin, got } = replayed(
    { 'ann@example.test': 'admin' },
    { to: 'ann@example.test' },
    { 'bob@example.test': 'admin' },
  )
  expect([pin.includes('ann@'), got]).toEqual([false, { to: 'bob@example.test' }])
})

test('an ignored number is no part of a longer one', () => {
  const answer = (id) => ({ text: `It took ${id}, and cost 1042.50` })
  expect(replayed({ id: 1042 }, answer(1042), { id: 2117 }).got).toEqual(answer(2117))
})

test('a short number is not found in an amount', () => {
  const masked = maskRequest({ endpoint: 'POST /', request: { ms: 5, input: 'Shipping?' } }, 'ms', [], [])
  expect(answerScrub(masked, [], []).scrub('It costs 5.00')).toBe('It costs 5.00')
})

test('a default password is repeated only under its name', () => {
  const answer = (password) => ({ arguments: { password, image: 'postgres:16' } })
  expect(replayed({ password: 'postgres' }, answer('postgres'), { password: 'dummy-pass' }).got).toEqual(
    answer('dummy-pass'),
  )
})

test.each(['pw1', 'admin', 'password', 'test'])('the password %s comes back, and spoils nothing else', (password) => {
  const answer = { model: 'test-1', arguments: { password, role: 'admin' } }
  expect(replayed({ password }, answer).got).toEqual(answer)
})

test.each([
  '{"password":"Passwort"}',
  "new Client({ apiKey: 'GEMINI_API_KEY', clientSecret: 'my-client-secret' })",
  'DB_PASSWORD=SecurePassword123!',
  'postgres://postgres:postgres@localhost amqp://guest:guest@localhost',
  `gAAAA${'Zx9k'.repeat(70)}-hf_${'Qp0L'.repeat(9)}`,
])('%s is no real secret', (text) => {
  expect(replayed('Hi', { text }).got).toEqual({ text })
})

test('the probabilities of tokens do not spell a secret', () => {
  const answer = (content) => ({ content, logprobs: { content: content.split(' ').map((token) => ({ token })) } })
  expect(replayed('ord_71', answer('Yes')).got).toEqual(answer('Yes'))
  expect(replayed('José Li', answer('José Li')).got).toEqual({ content: 'José Li', logprobs: null })
})

test.each([
  ['application/octet-stream', Buffer.from(`{"a":"ghp_${'a1'.repeat(18)}"}\n`), '{"a":"[redacted]"}\n'],
  ['application/octet-stream', Buffer.from([0xff, 0, 1])],
  ['text/plain', Buffer.from('{ "id": 12345678901234567890 }\n')],
  ['application/json', Buffer.from('{ "id": 12345678901234567890 }\n')],
  ['text/csv; charset=iso-8859-1', Buffer.from('Zoë,1\n', 'latin1')],
])('a file of type %s comes as it was, but for its secrets', (type, bytes, expected = bytes) => {
  const { headers, body } = fromPinned(
    toPinned(
      new Response('', { headers: { 'content-type': type } }),
      bytes,
      undefined,
      answerScrub(mask('Hi'), [], []).scrub,
    ),
  )
  expect([headers['content-type'], Buffer.from(body)]).toEqual([type, Buffer.from(expected)])
})

const deltas = {
  'Gemini thoughts': (text, lane) => ({ parts: [{ text, ...(lane === 0 && { thought: true }) }] }),
  'Bedrock tool calls': (input, contentBlockIndex) => ({ contentBlockIndex, delta: { toolUse: { input } } }),
  'OpenAI summaries': (delta, summary_index) => ({ type: 'summary.delta', summary_index, delta }),
  'AI SDK texts': (delta, lane) => ({ type: 'text-delta', id: `${lane}`, delta }),
}

test.each(Object.entries(deltas))('%s keep their pieces', (_, delta) => {
  const events = (...lanes) => lanes.flatMap((pieces, lane) => pieces.map((piece) => delta(piece, lane)))
  const answer = events(['See ', 'ord_', '71'], ['2 of ord', '_71 are', ' sent'])
  expect(replayed('ord_71', answer, 'ord_82', true).got).toEqual(
    events(['See ', 'ord_82', ''], ['2 of ord_82', ' are', ' sent']),
  )
})

test('whole tool calls in a stream keep their own arguments', () => {
  const calls = (id) => ['First', 'Second'].map((word) => ({ functionCall: { args: { text: `${word} ${id}` } } }))
  expect(replayed('ord_71', calls('ord_71'), 'ord_82', true).got).toEqual(calls('ord_82'))
})

test('a stream says what the whole answer would, wherever it is cut', async () => {
  const words = [
    'ord_71',
    'José Li',
    'Jos\\u00e9 Li',
    'password: Zx71kQp0',
    '[redacted:0]',
    '[ignored',
    '[redacted]',
    ']',
    'a',
    '\n',
    '',
  ]
  const texts = fc.array(fc.constantFrom(...words)).map((some) => some.join(' '))
  const property = fc.property(texts, fc.integer({ min: 1, max: 9 }), (text, size) => {
    const events = (text.match(new RegExp(`.{1,${size}}`, 'gs')) ?? []).map((piece) => ({ text: piece }))
    const { pin, got } = replayed('ord_71 José Li', events, 'ord_82 José Li', true)
    expect(pin).not.toMatch(/71|Jos/)
    expect(got.map((event) => event.text).join('')).toBe(
      text.replaceAll('ord_71', 'ord_82').replaceAll('Zx71kQp0', '[redacted]'),
    )
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test.each(['password: "abc123"', 'password: "Test1234!"', 'api_key="test-key-12345"'])(
  "the model's own example reaches the app: %s",
  (text) => expect(replayed('Hi', { text }).got).toEqual({ text }),
)

test.each(['AcmeProd_db_123', 'xKqZvTmRwPbN123'])('a password that only ends like an example is hidden: %s', (value) =>
  expect(replayed('Hi', { text: `DB_PASSWORD=${value}` }).pin).not.toContain(value),
)
