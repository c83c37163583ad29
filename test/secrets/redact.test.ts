import * as fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { toPlain } from '../../src/core/plain.js'
import { preparer, readingsOf } from '../../src/secrets/judged.js'
import { redactCredentials, textRedactor } from '../../src/secrets/redact.js'
import { readBaseline, writeBaseline } from '../../matchers/kit/baseline.js'
import { MARKER, unescapeMarkers } from '../../src/core/markers.js'
import { clip } from '../../src/core/text.js'
import { ORDINARY, planted } from './planted.js'

afterEach(() => void vi.unstubAllEnvs())

test.each([
  'apiKey',
  'x-api-key',
  'OPENAI_API_KEY',
  'access_token',
  'refreshToken',
  'client_secret',
  'password',
  'Authorization',
  'token',
])('the field %s is a credential', (field) => {
  expect(redactCredentials({ nested: [{ [field]: 'abc=12345' }] }, [])).toEqual({ nested: [{ [field]: '[redacted]' }] })
})

test('everyday fields and words keep their meaning', () => {
  const value = {
    token: 'ethereum',
    resetPassword: 'sent',
    errors: { password: 'Too short' },
    favouriteCookie: 'oatmeal',
    priorAuthorization: 'not_required',
    url: '/sk-hynix-profit-rises-2024',
    maxTokens: 5,
    key: 'C major',
    authorization: 'declined',
    password: null,
    hasPassword: true,
    note: 'sk-learn-compatible-estimators',
  }
  expect(redactCredentials(value, [])).toEqual(value)
})

test('keys are known by their shape, and by the variables that hold them', () => {
  vi.stubEnv('SHOP_TOKEN', 'a"quoted/secret')
  vi.stubEnv('FEATURE_KEY', 'on')
  const redact = textRedactor([/\d{4}-\d{4}/, 'Jo'])
  expect(redact(`sk-${'a1'.repeat(12)} a"quoted/secret a\\"quoted/secret a%22quoted%2Fsecret 1234-5678 Jo on`)).toBe(
    `${'[redacted] '.repeat(6)}on`,
  )
})

test('two secrets used as keys stay two entries', () => {
  vi.stubEnv('A_KEY', 'first-secret')
  vi.stubEnv('B_KEY', 'second-secret')
  expect(readingsOf({ 'first-secret': 1, 'second-secret': 2 }).safe).toEqual({
    '[redacted:A_KEY] 0': 1,
    '[redacted:B_KEY] 1': 2,
  })
})

test('credentials are found in JSON text, in header pairs, in lists and as numbers', () => {
  const value = [
    '{"user":"jo", "password": "hunter2"}',
    [['x-api-key', 'abc']],
    { 'set-cookie': ['sid=1a2b; HttpOnly'], password: 1234 },
  ]
  expect(redactCredentials(value, [])).toEqual([
    '{"user":"jo", "password": "[redacted]"}',
    [['x-api-key', '[redacted]']],
    { 'set-cookie': ['sid=[redacted]; HttpOnly'], password: '[redacted]' },
  ])
})

test('numbered markers keep different secrets different', () => {
  expect(preparer(undefined, [/\w@x.test/])(['a@x.test', 'b@x.test', 'a@x.test'])).toEqual([
    '[redacted:1]',
    '[redacted:2]',
    '[redacted:1]',
  ])
})

test('shortening a text never leaves half a key', () => {
  expect(clip('The key is abcDEF1234567890 and more', 20)).toBe('The key is …')
  expect(clip('A perfectly ordinary sentence', 16)).toBe('A perfectly ord…')
})

test('a secret with signs or spaces is hidden where a message was cut inside it', () => {
  vi.stubEnv('DB_PASSWORD', 'Zx81"kQ&p0Lm82')
  const said = [clip('Bad: Zx81"kQ&p0Lm82', 16), clip(JSON.stringify('Zx81"kQ&p0Lm82'), 13), 'Ann Lee…', 'Ann…']
  expect(textRedactor(['Ann Lee Wu'])(said.join(' '))).toBe('Bad: [redacted]… "[redacted]… [redacted]… Ann…')
})

test('credentials in URLs go', () => {
  expect(redactCredentials('postgres://jo:hunter2@db.test/x?page=2&api_key=abc', [])).toBe(
    'postgres://jo:[redacted]@db.test/x?page=2&api_key=[redacted]',
  )
})

const prepared = (value, ignore?) => preparer(ignore, [])(value)

test('a planted secret is hidden, and another in its place gives the same', () => {
  for (const seed of [1, 2, 3, 4, 5]) {
    const others = planted(-seed)
    const faults = planted(seed).filter(([, secret, value], at) => {
      const text = JSON.stringify(prepared(value))
      return text.includes(secret) || text !== JSON.stringify(prepared(others[at][2]))
    })
    expect(faults.map(([name, , value]) => [name, prepared(value)])).toEqual([])
  }
})

test.each([
  (word) => ({ password: word }),
  (word) => `host=db password=${word} user=ann`,
  (word) => `Server=db;Pwd=${word};`,
  (word) => `spring.datasource.password=${word}`,
  (word) => `user: ann, password: ${word}`,
  (word) => `db:\n  password: correct horse ${word}\n`,
  (word) => `DB_PASSWORD=${word}_password`,
  (word) => `SHOP_SECRET=${word}`,
  (word) => `API key: ${word}42`,
])('a password that is a word is hidden too: %s', (place) => {
  for (const word of ['isabella', 'notebook']) expect(JSON.stringify(prepared(place(word)))).not.toContain(word)
})

test.each(['mysqldump --password \\\n  hunter22 shop', 'curl -s \\\r\n  -u ann:hunter22 https://api.example.test'])(
  'a secret on a continued line is hidden, in JSON text too: %j',
  (command) => {
    for (const text of [command, JSON.stringify(command), JSON.stringify(JSON.stringify(command))])
      expect(prepared(text)).toBe(text.replace('hunter22', '[redacted:1]'))
  },
)

test('what `redact` names is hidden in a URL, in escaped JSON and as a number', () => {
  const value = ['?q=Jos%C3%A9%20Li', '?q=Jos%C3%A9+Li', '["Jos\\u00e9 Li"]', 5551234567, 5551]
  const hidden = ['?q=[redacted]', '?q=[redacted]', '["[redacted]"]', '[redacted]', 5551]
  expect(redactCredentials(value, ['José Li', '5551234567'])).toEqual(hidden)
})

test('a long number that is a password goes from other places too', () => {
  const hidden = { password: '[redacted]', pin: '[redacted]', note: 'Try [redacted]' }
  expect(redactCredentials({ password: 48151623, pin: 48151623, note: 'Try 48151623' }, [])).toEqual(hidden)
})

test('a pattern does not match by chance in encoded bytes', () => {
  const vector = `${'Zx9k'.repeat(300)}A1234567`
  expect(redactCredentials([vector, 'A1234567'], [/[A-Z]\d{7}/])).toEqual([vector, '[redacted]'])
})

test('hiding leaves JSON text valid', () => {
  for (const [name, , value] of planted(1).filter(([name]) => name.endsWith('JSON text')))
    expect(Object.keys(JSON.parse(prepared(value))), name).toEqual(['result'])
})

test.each([
  (secret) => ({ data: { password: { set: secret } } }),
  (secret) => ({ key: 'DB_PASSWORD', values: [{ value: secret, context: 'production' }] }),
  (secret) => ({ Password: { type: 'rich_text', rich_text: [{ plain_text: secret }] } }),
  (secret) => ({ detail: [{ loc: ['body', 'password'], input: secret }] }),
  (secret) => ({ OptionName: 'DB_PASSWORD', Value: secret }),
  (secret) => ({ passwordPlain: secret }),
  (secret) => `setx GITHUB_TOKEN "${secret}"`,
  (secret) => `set -gx GITHUB_TOKEN ${secret}`,
  (secret) => `GITHUB_TOKEN    ${secret}   \n`,
  (secret) => `await page.getByLabel('Password', { exact: true }).fill('${secret}')`,
  (secret) => ({
    key: 'http.request.header.x-shop-token',
    value: { arrayValue: { values: [{ stringValue: secret }] } },
  }),
  (secret) => `await page.getByRole('textbox', { name: 'Password' }).fill('${secret}')`,
  (secret) => `Key    Value\nx-shop-token    ${secret}`,
  (secret) => ({ Name: '/prod/shop', Type: 'SecureString', Value: secret }),
  (secret) => ({ selector: '#GITHUB_TOKEN', value: secret }),
  (secret) => `- textbox "API key" [ref=e5]: ${secret}`,
  (secret) => `await page.getByLabel('x-shop-token').fill('${secret}')`,
  (secret) => `<input type="password" id="pw" class="form-control" value="${secret}">`,
  (secret) => `uri=ldap://db\nbindpw=${secret}\n`,
])('a password is hidden some way from its name, in JSON text too: %s', (place) => {
  const value = place('Qx8LmN3vJ1hGa8f3')
  expect(JSON.stringify([prepared(value), prepared(JSON.stringify(value))])).not.toContain('Qx8LmN3v')
})

test.each([
  (line) => `k.pem:1:-----BEGIN PRIVATE KEY-----\nk.pem-2-${line}\nk.pem-3-${line}`,
  (line) => `web-1  | -----BEGIN PRIVATE KEY-----\nweb-1  | ${line}`,
  (line) => `Key             Value\nGITHUB_TOKEN    ${line}`,
])('a key is hidden in the output of a program: %s', (place) => {
  expect(prepared(place('Qx8LmN3vJ1hGa8f3'.repeat(4)))).not.toContain('Qx8LmN3v')
})

test.each(['API-Schlüssel', 'API-ключ', 'مفتاح API', 'पासवर्ड गलत है।', 'APIキーが無効です。', '8~20자', 'รหัสผ่าน'])(
  'the label %s is not hidden',
  (label) => {
    expect(prepared({ apiKey: label, password: label })).toEqual({ apiKey: label, password: label })
  },
)

test.each(ORDINARY.flat())('%j is not hidden, in JSON text either', (value) => {
  expect([prepared(value), prepared(JSON.stringify(value))]).toEqual([value, JSON.stringify(value)])
})

test.each([
  ...'ES256K EdDSA Ed25519 AES-256-GCM A128CBC-HS256 RSA-OAEP-256 HMAC-SHA256 argon2id P-256 secp256k1'.split(' '),
  ...'acme/stripe-1 alias/shop projects/42/secrets/db/versions/3 signing.pem C:\\keys\\shop op://shop/db/password'.split(
    ' ',
  ),
  ...'arn:aws:secretsmanager:eu-west-1:123456789012:secret:db-AbC1dE prod-db-1 v2 primary'.split(' '),
])('%s says which key is meant, and is not hidden', (name) => {
  const value = { secret: name, signingKey: name, apiKey: name, clientSecret: name, JWT_SECRET: name }
  expect(prepared(value)).toEqual(value)
})

test.each([
  { secret: 'summer-2024' },
  { secret: 'summer/2024' },
  { signingKey: 'acme-prod-1' },
  { signingKey: 'sha12345' },
  { password: 'shark1' },
  { password: 'סיסמה2024!' },
  { password: '#super_pass_word' },
  { password: 'kilroy-was-here' },
  { password: ' open sesame ' },
  { password: 'superSecretKey' },
  { password: 'Love+is+all42' },
  { password: 'AUTH1234' },
  { secret: 'hunter2-secret' },
  { password: 'Summer24!!!!' },
  { password: 'mildred' },
  { password: 'monKey' },
  { password: 'E4829173' },
  { password: 'purple-monkey-dishwasher' },
  { password: '/kqz/8Hn2Lp0XvB7tRw4YcD1fGs6JmA9eUo3iZx5' },
  { secret: 'xk29fjq8-db' },
  { pwd: 'hunter_42' },
  { password: '123-456-789' },
  { jwtSecret: 'my-prod-secret-2024' },
  { password: 'prod/db-1' },
  { pass: 'prod-db-1' },
  { secretKey: 'wJalrXUtnFEMI/K7MDENG/bPxRfiCYzz' },
])('%j may be a password, so it leaves no hash', (value) => {
  expect(Object.values(prepared(value))).toEqual(['[redacted:1]'])
})

test('a suspect is hidden, but differs from another unless it is ignored', () => {
  const [one, other] = ['7f3a9c1e5b2d8a64', '0e1d2c3b4a596877'].map((token) => ({ token }))
  expect(JSON.stringify(prepared(one))).not.toContain(one.token)
  expect(prepared(one)).not.toEqual(prepared(other))
  for (const ignore of ['token', /\w{16}/]) expect(prepared(one, ignore)).toEqual(prepared(other, ignore))
})

test.each([
  [{ 'set-cookie': 'sid=a8f3k2j9x7; HttpOnly' }, { 'set-cookie': 'sid=a8f3k2j9x7' }],
  ['Cookie: role=user; sid=a8f3k2j9x7', 'Cookie: role=admin; sid=a8f3k2j9x7'],
  [{ cookie: 'cart=a8f3k2j9x7' }, { cookie: 'cart=b8f3k2j9x7' }],
  [{ authorization: 'Token a8f3k2j9x7' }, { authorization: 'Bot a8f3k2j9x7' }],
  [{ apiKey: 'read-only' }, { apiKey: 'read-write' }],
  [{ clientSecret: 'billing-stripe-prod-1' }, { clientSecret: 'billing-stripe-prod-2' }],
  [{ clientSecret: 'acme-shop-v2' }, { clientSecret: 'acme-shop-v3' }],
  [{ password: 'passwort_zu_kurz' }, { password: 'passwort_zu_lang' }],
  [{ apiKey: 'user_quota_exceeded' }, { apiKey: 'user_quota_restored' }],
  [{ pwd: 'src/v1' }, { pwd: 'src/v2' }],
  [{ credential: 'AZ-900' }, { credential: 'AZ-104' }],
  ['us-east-1', 'eu-west-1'].map((region) => ({
    authorization: `AWS4-HMAC-SHA256 Credential=a8f3k2j9x7/20240101/${region}/s3, Signature=b8f3k2j9x7`,
  })),
  [{ apiKey: 'sk-proj-a8f3k2j9x7...J1hG' }, { apiKey: 'sk-proj-a8f3k2j9x7Qx8LmN3vJ1hG' }],
  [{ apiKey: 'sk-proj-71jo[REDACTED]' }, { apiKey: 'sk-proj-71joa8f3k2j9x7Qx8LmN3v' }],
  ["GRANT_REFRESH_TOKEN = 'refresh_token'", "GRANT_REFRESH_TOKEN = 'access_token'"],
  ['V2', 'V3'].map((version) => `const REFRESH_TOKEN = 'REFRESH_TOKEN_COOKIE_NAME_${version}'`),
  ['pk', 'sk'].map((kind) => ({ apiKey: `${kind}_live_a8f3k2j9x7Qx8LmN3vJ1hG` })),
  ['DB_PASSWORD=changeme', 'DB_PASSWORD=a8f3k2j9x7'],
  ['DB_PASSWORD=placeholder', 'DB_PASSWORD=a8f3k2j9x7'],
  ['/signup?password=must+contain+a+digit', '/signup?password=is+too+short'],
  ['shop.test', 'localhost:3000'].map((host) => `Reset your password: https://${host}/r/a8f3k2j9x7Qx8LmN3vJ1hG`),
  ['Forgot your password: +4930123456', 'Forgot your password: +1900555123'],
  [{ usersWithoutPassword: ['alice'] }, { usersWithoutPassword: ['root'] }],
  ['dropdb --no-password staging2024', 'dropdb --no-password prod2024'],
  [
    ['dropdb', '--no-password', 'db1'],
    ['dropdb', '--no-password', 'db2'],
  ],
  [{ passwordSecret: 'pg15-auth' }, { passwordSecret: 'pg16-auth' }],
  ['V1StGXR8Z5jd', 'dQw4w9WgXcQ'].map((id) => `cache.set(CACHE_KEY, '${id}')`),
  ['Removed', 'Kept'].map((word) => `-----BEGIN PRIVATE KEY-----\n${word} in commit ${'5e5a361b'.repeat(5)}`),
  ['ann', 'bob'].map((user) => `- textbox "Email to reset password": ${user}`),
  ['5e5a361b', '15d9d50c'].map((sha) => `fix-api-key  ${sha.repeat(5)}`),
  ['up/618e1bd4.png', 'up/72aa90fe.png'].map((name) => ({ 'x-amz-meta-key': name })),
  [{ access_token: 'granted' }, { access_token: 'refused' }],
])('%j is told from %j', (one, other) => {
  expect(prepared(one)).not.toEqual(prepared(other))
  expect(JSON.stringify(prepared(one))).not.toContain('8f3k2j9x7')
})

test('a name with a version may be a secret too', () => {
  expect(prepared({ clientSecret: 'acme-shop-v2' }).clientSecret).toMatch(MARKER)
})

test('a password that is also a suspect leaves no hash', () => {
  expect(prepared({ auth: 'hunter22x', password: 'hunter22x' })).toEqual({
    auth: '[redacted:1]',
    password: '[redacted:1]',
  })
})

test('a token that starts with a slash is no path', () => {
  expect(prepared({ token: '/Zx81kQp0/LmN4bV7c9dQw93nB' }).token).toMatch(MARKER)
})

test('an ignored part never cuts a key in two, and paths reach into JSON text', () => {
  expect(prepared(`At 10: sk-${'ab12'.repeat(8)}`, /\d+/)).toBe('At [ignored]: [redacted:1]')
  expect(prepared({ text: '{"id": 7, "total": 9007199254740993}' }, 'text.id')).toEqual({
    text: '{"id":"[ignored]","total":"9007199254740993"}',
  })
})

test("users' text never equals a marker, or other text", async () => {
  const piece = fc.constantFrom('[redacted', '[ignored', ':', ']', '1', '~', ' ', '[', 'KEY', '?')
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''))
  const property = fc.property(text, (given) => {
    const safe = prepared(given)
    expect([safe.match(MARKER), unescapeMarkers(safe), readBaseline(writeBaseline(safe))]).toEqual([null, given, safe])
  })
  await fc.assert(property, { seed: 1, numRuns: 2000 })
})

test.each([
  ['SORT_KEY', 'created_at', false],
  ['SONAR_PROJECT_KEY', 'acme_web2', false],
  ['TLS_SECRET', 'oauth2-proxy-tls', false],
  ['DB_PASSWORD_REPLICA', 'Zx81kQp0LmN4', true],
  ['PASSWORD_MIN_LENGTH', '12', false],
  ['AZURE_PAT', '10Jf3OyAye7y/RRy+1tu', true],
  ['PROJECT_KEY', 'SHOP2026', false],
  ['IDEMPOTENCY_KEY', '7f3a9c1e-5b2d-4a64-9e1d-2c3b4a596877', false],
  ['SHOP_KEY', 'created_at', false],
  ['STORAGE_KEY', 'app_settings_v2', false],
  ['JIRA_PROJECT_KEY', 'PLATFORM2', false],
  ['SHOP_API_KEY', 'swordfish-1', true],
  ['BASE_TOKEN', 'WETH-USDC', false],
  ['S3_KEY', 'reports/2024.csv', false],
  ['DB_PASSWORD', 'postgres', false],
  ['REQUIRE_PASSWORD', 'enabled', false],
  ['USE_SECRET', 'disabled', false],
  ['DB_SECRET', 'prod/db-1', false],
  ['DB_PASSWORD', '/run/secrets/db', false],
  ['MYSQL_PWD', 'hunter2', true],
  ['DB_PASSWORD', 'hunter2', true],
  ['PGPASSWORD', 'swordfish', true],
  ['SHOP_API_KEY', 'swordfish', true],
  ['SHOP_KEY', 'Zx81kQp0', true],
  ['SHOP_SECRET', 'created_at', true],
  ['FEATURE_FLAG_KEY', 'newCheckoutV2', false],
  ['SHOP_KEY_LIVE', 'Zx81kQp0', true],
  ['SHOP_SECRET', 'acme-shop-v2', true],
  ['SHOP_KEY', 'acme-shop-482913', true],
  ['ISSUE_KEY', 'PROJ-123456', false],
])('%s=%s is hidden: %s', (name, value, hidden) => {
  vi.stubEnv(name, value)
  expect(textRedactor([])(`Use ${value} here`)).toBe(`Use ${hidden ? '[redacted]' : value} here`)
})

test('text that is made to be slow is not', { timeout: 20_000 }, () => {
  const pieces = [
    'password=',
    'token: "',
    'sk-',
    'eyJa',
    '://a:',
    'curl ',
    'mysql ',
    'Cookie: a=b; ',
    'key ',
    '-----BEGIN PRIVATE KEY-----\n',
  ]
  for (const piece of pieces) expect(typeof prepared(piece.repeat(100_000 / piece.length))).toBe('string')
})

test.each([
  ['password=letmein&user=ann', 'password=[redacted]&user=ann'],
  ['curl -d password=letmein&user=ann', 'curl -d password=[redacted]&user=ann'],
  ['Password=Zx9kq2Lm;Database=shop', 'Password=[redacted];Database=shop'],
  ['DB_PASSWORD=Zx9&kq2=Lm', 'DB_PASSWORD=[redacted]'],
])('the first field of %s is hidden whole, and alone', (text, hidden) => {
  expect(textRedactor([], [])(text)).toBe(hidden)
})

test.each([
  (password) => `A=1\nDB_PASSWORD=${password}\nB=2`,
  (password) => `db:\n  password: ${password}\n  port: 1`,
  (password) => `Log in with password: ${password} and go`,
  (password) => JSON.stringify({ password }),
])("a password manager's password may start like code or like a stand-in: %s", (place) => {
  const passwords = ['Ik(Y!Csjc[&A!oar', 'x[}o%uCIkI?T99(%', 'va<=}32,=G0*>Mg!', '=gEai6$iR;-gGf#k', '${Pd*inK79xro%8~']
  for (const password of [...passwords, '[TG6phIZ6|Z[WAP]', 'Lz9!B:d|Kz%;e=Ak8w', 'DoQ(fqoho)x?vro*'])
    expect(prepared(place(password))).toBe(prepared(place('hunter22')))
})

test.each([
  'SMTP_PASSWORD=%\nA=1',
  '- name: SMTP_PASSWORD\n  value: %',
  '<password>%</password>',
  'Port=1;Password=%;',
])('a password in four groups of letters is hidden whole: %j', (place) => {
  expect(prepared(place.replace('%', 'eejp gatd nfrt yueo')).replace(/\[redacted:\S+?]/, '%')).toBe(place)
})

test('a private key in base64 is hidden, and a certificate is not', () => {
  const [key, certificate] = ['RSA PRIVATE KEY', 'CERTIFICATE'].map((kind) =>
    btoa(`-----BEGIN ${kind}-----\n${'Zx81kQp0'.repeat(200)}`),
  )
  expect(prepared([key, `client-key-data: ${key}`, certificate])).toEqual([
    '[redacted:1]',
    'client-key-data: [redacted:1]',
    certificate,
  ])
})

test('a password in a buffer is hidden', () => {
  expect(JSON.stringify(prepared(toPlain({ password: Buffer.from('Zx71kQp0') }, 'output')))).not.toContain('Zx71kQp0')
})

test('a password after many indented lines is found', () => {
  expect(prepared(`a:\n${'    b\n'.repeat(30)}password: Zx71kQp0`)).not.toContain('Zx71kQp0')
})

test.each([
  [/\/tmp\/\S+/, { file: '/tmp/a1', status: 'ok' }, { file: '[ignored]', status: 'ok' }],
  [/Date: .*/, { out: 'Date: 1\nStatus: ok' }, { out: '[ignored]\nStatus: ok' }],
  [/\S+@a\.test/, { status: 'ok', to: ['bob', 'ann@a.test'] }, { status: 'ok', to: ['bob', '[ignored]'] }],
  [/Codes: .*/, { out: 'Codes: ["a1", "b2"]', status: 'ok' }, { out: '[ignored]', status: 'ok' }],
  [/Patient:.*/, { note: 'Patient:\tAnn', n: 1 }, { note: '[ignored]', n: 1 }],
  [/\w+@\S+/, { 'ann@x.test': 'ok', from: 'bob@x.test' }, { '[ignored]': 'ok', from: '[ignored]' }],
  [/C:\S+/, { dir: 'C:\\new\\runs\\1', status: 'ok' }, { dir: '[ignored]', status: 'ok' }],
])('in JSON text, %s ends with its value or its line', (pattern, given, left) => {
  expect(prepared(JSON.stringify(given), pattern)).toBe(JSON.stringify(left))
  const twice = (json) => JSON.stringify({ text: JSON.stringify(json) })
  expect(prepared(twice(given), pattern)).toBe(twice(left))
})

test.each([
  (text) => `Result: ${JSON.stringify({ text, status: 'paid' })}`,
  (text) => `A 5" disk\n${JSON.stringify({ text, status: 'paid' })}\n{"done":true}`,
  (text) => JSON.stringify(`${text}\nStatus: paid`),
  (text) => JSON.stringify({ out: JSON.stringify(`${text}\nStatus: paid`) }),
])('a pattern ends with its value where the JSON is a part of the text, or only a string: %s', (place) => {
  expect(prepared(place('ann@a.test'), /\w+@\S+/)).toBe(place('[ignored]'))
})

test('in JSON text, a pattern that stops at a quote leaves the next value', () => {
  const text = (date) => JSON.stringify({ log: [date, 'Refund 40'], note: 'a\nb' })
  expect(prepared(text('Date: 1'), /Date: [^"]+/)).toBe(text('[ignored]'))
})

test('a pattern may still take in names of JSON text, and a list in other text', () => {
  expect(prepared('Hi\nCodes: ["a1", "b2"]', /Codes: .*/)).toBe('Hi\n[ignored]')
  expect(prepared('{"id":"a1","at":17,"status":"ok"}', /"id":"\w+","at":\d+/)).toBe('{[ignored],"status":"ok"}')
})

test('a secret goes from other places though its own field is ignored', () => {
  const value = { access_token: 'Zx81kQp0LmN4', log: 'sent Zx81kQp0LmN4' }
  expect(prepared(value, 'access_token')).toEqual({ access_token: '[ignored]', log: 'sent [redacted:1]' })
})
