// Each format's own reader or writer says where a password stands.
import { parseEnv } from 'node:util'
import * as fc from 'fast-check'
import { dump } from 'js-yaml'
import { expect, test } from 'vitest'
import { preparers } from '../../src/secrets/judged.js'

const prepared = (value) => preparers([], () => [])(undefined, [])(value)
const unquoted = (text) => text.replace(/["'`]/g, '')

const signs = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at))
/** Outside quotes, nothing tells these two signs from an escaped line break. */
const hasNoLineBreak = (text) => !text.includes('\\n')
const word = fc.constantFrom('summer', 'Monkey', 'acme', 'Blue')
const password = fc.noBias(
  fc.oneof(
    fc.string({ unit: fc.constantFrom(...signs), minLength: 12, maxLength: 30, size: 'max' }).filter(hasNoLineBreak),
    fc
      .tuple(word, fc.constantFrom('', '_', '@', ',', ';', '&'), word, fc.constantFrom('', '42', '!', '?', '1)'))
      .map((parts) => parts.join('')),
  ),
)

const FORMATS = {
  '.env': (password) =>
    ['', "'", '"', '`']
      .map((quote) => `A=1\nDB_PASSWORD=${quote}${password}${quote}\nB=2`)
      .find((text) => parseEnv(text).DB_PASSWORD === password && parseEnv(text).B === '2'),
  INI: (password) => `[db]\npassword = ${password}\nport = 1`,
  YAML: (password) => dump({ db: { password, port: 1 } }),
  Kubernetes: (value) => dump({ env: [{ name: 'DB_PASSWORD', value }, { name: 'B' }] }),
  'Docker Compose': (password) => dump({ environment: [`DB_PASSWORD=${password}`, 'B=2'] }),
  'a URL': (password) => `postgres://ann:${encodeURIComponent(password)}@db:5432/shop`,
  'a form': (password) => String(new URLSearchParams({ user: 'ann', password, next: '1' })),
  'a connection string': (password) =>
    `Server=db;Password=${/[;'"]/.test(password) ? `"${password.replaceAll('"', '""')}"` : password};Encrypt=true`,
  'the end of one': (password) => `Server=db; Pwd="${password.replaceAll('"', '""')}";`,
  JDBC: (password) => `jdbc:sqlserver://db:1433;password={${password.replaceAll('}', '}}')}};databaseName=shop`,
  libpq: (password) => `host=db password=${password.replace(/^["']/, '')} user=ann`,
}

test.each(Object.keys(FORMATS))('a password in %s is hidden whole and alone, in JSON text too', async (name) => {
  const write = FORMATS[name]
  const hidden = unquoted(write('Zx71kQp0').replace('Zx71kQp0', '[redacted:1]'))
  const property = fc.property(password.map(write).filter(Boolean), (text) => {
    const twice = JSON.stringify({ content: JSON.stringify({ text }, null, 2) })
    const inJson = [JSON.parse(prepared(JSON.stringify({ text }))), JSON.parse(JSON.parse(prepared(twice)).content)]
    expect([prepared(text), ...inJson.map((json) => json.text)].map(unquoted)).toEqual([hidden, hidden, hidden])
  })
  await fc.assert(property, { seed: 1, numRuns: 300, endOnFailure: true })
})

test.each([
  ['| DB_PASSWORD | zeppelin583 |', '| DB_PASSWORD | [redacted:1] |'],
  [`use _ghp_${'a1'.repeat(18)}_ now`, 'use _[redacted:1]_ now'],
  ['user,password\nbob,\nann,hunter22', 'user,password\nbob,\nann,[redacted:1]'],
  ['user,note,password\nann,"a\nb",hunter22', 'user,note,password\nann,"a\nb",[redacted:1]'],
  [{ apiKey: `API_KEY=ghp_${'a1'.repeat(18)}` }, { apiKey: 'API_KEY=[redacted:1]' }],
  [{ authorization: `Bearer Bearer ghp_${'a1'.repeat(18)}` }, { authorization: 'Bearer Bearer [redacted:1]' }],
  [{ password: 'scrypt:32768:8:1$Zx81kQp0$7f3a9c1e' }, { password: 'scrypt:32768:8:1$[redacted:1]' }],
  ['user,password\nann,hunter22', 'user,password\nann,[redacted:1]'],
  [{ secrets: { db: 'Zx81kQp0LmN4', region: 'west' } }, { secrets: { db: '[redacted:1]', region: 'west' } }],
  ['{\n  password: Zx81kQp0,\n  port: 1\n}', '{\n  password: [redacted:1],\n  port: 1\n}'],
  [`'- name: DB_PASSWORD\\n' +\n  '  value: Zx81kQp0\\n'`, `'- name: DB_PASSWORD\\n' +\n  '  value: [redacted:1]\\n'`],
  ['Server=db;Password=Zebra"Quokka57$;', 'Server=db;Password=[redacted:1];'],
  ['db:\n  password: Blue horse42!\n', 'db:\n  password: [redacted:1]\n'],
  ['Password=shop(Purple1?;Server=db', 'Password=[redacted:1];Server=db'],
  ['["DB_PASSWORD=POkHnD`NwyePz*<o","A=1"]', '["DB_PASSWORD=[redacted:1]","A=1"]'],
  ['Host: a\r\n\r\npassword=Xk29fjQ1pz&isAdmin=no', 'Host: a\r\n\r\npassword=[redacted:1]&isAdmin=no'],
  ['api_key=xcMay1GOeRLi&q=no', 'api_key=[redacted:1]&q=no'],
  ['a=1 password=Xk29fjQ1pz&role=no b=2', 'a=1 password=[redacted:1]&role=no b=2'],
  ['[db]\npassword  = Xk2"9fjQ1pz', '[db]\npassword  = [redacted:1]'],
  ["+A=1\n+DB_PASSWORD=Xk2'9fjQ1pz", '+A=1\n+DB_PASSWORD=[redacted:1]'],
  ['A=1\n#DB_PASSWORD=@/":>ZdzB)*yO6Z', 'A=1\n#DB_PASSWORD=[redacted:1]'],
  ['A=1\nDB_PASSWORD=hunter22 npm start', 'A=1\nDB_PASSWORD=[redacted:1] npm start'],
  [{ auth: 'ann:Marmot4821' }, { auth: 'ann:[redacted:1]' }],
  [{ auth: btoa('ann:Marmot4821') }, { auth: '[redacted:1]' }],
  [{ auth: 'repo:write' }, { auth: 'repo:write' }],
  ['NEO4J_AUTH=neo4j/Marmot4821', 'NEO4J_AUTH=neo4j/[redacted:1]'],
  [`[\n  'x-api-key',\n  '${'9d52'.repeat(16)}'\n]`, "[\n  'x-api-key',\n  '[redacted:1]'\n]"],
  ['jdbc:oracle:thin:ann/"Es2y@g%W"@//db:1521/x', 'jdbc:oracle:thin:ann/"[redacted:1]"@//db:1521/x'],
  ['cache:6380,password=opensesame,ssl=True', 'cache:6380,password=[redacted:1],ssl=True'],
  ['web-1  |   password: opensesame', 'web-1  |   password: [redacted:1]'],
  [{ auth: 'ann:zebra-koala' }, { auth: 'ann:[redacted:1]' }],
  [{ 'user[password]': 'Narwhal4821' }, { 'user[password]': '[redacted:1]' }],
  ['a=1&user%5Bpassword%5D=Narwhal4821&b=2', 'a=1&user%5Bpassword%5D=[redacted:1]&b=2'],
  ["curl -d 'user[password]=Narwhal4821'", "curl -d 'user[password]=[redacted:1]'"],
  ['db:\n  password: super_secret_pw\n', 'db:\n  password: [redacted:1]\n'],
  ['DB_PASSWORD="blue zebra"', 'DB_PASSWORD="[redacted:1]"'],
  ['1,"{""password"":""Narwhal4821""}"', '1,"{""password"":""[redacted:1]""}"'],
  [{ password: `$2b$10$${'Zx71'.repeat(13)}` }, { password: '$2b$[redacted:1]' }],
  ['DB_PASSWORD:\n  value: IZ4I7Wzays0b\n', 'DB_PASSWORD:\n  value: [redacted:1]\n'],
  ["'Basic ' + btoa('ann:DQMWu1wD2xOt')", "'Basic ' + btoa('ann:[redacted:1]')"],
  ['proxy_set_header X-Acme-Token "8fa3e69b8fa3";', 'proxy_set_header X-Acme-Token "[redacted:1]";'],
  ['> password: |-\n>   Biscuit7178', '> password: |-\n>   [redacted:1]'],
  [`run --password='Zx71'"'"'P6QAGS4' now`, "run --password='[redacted:1]' now"],
  [{ secret: '{"user":"a","password":"Qx7bZk9Lw2Vt5Rn8"}' }, { secret: '{"user":"a","password":"[redacted:1]"}' }],
  ['It is sk-HATJPtz4LoZnD_FoTXX_IA now', 'It is [redacted:1] now'],
  ['It is sk-lf-3f2b8c1e-7a4d-4e9b-b1c2-5d6e7f8a9b0c now', 'It is [redacted:1] now'],
  [`Sent Bearer 320301|${'J2mc'.repeat(10)} now`, 'Sent Bearer [redacted:1] now'],
  [
    ['Host', 'h', 'apikey', 'r4dE'.repeat(8)],
    ['Host', 'h', 'apikey', '[redacted:1]'],
  ],
  ['A=1\nDB_PASSWORD=${DB_PASSWORD:-6NaEvfUEukw}', 'A=1\nDB_PASSWORD=${DB_PASSWORD:-[redacted:1]}'],
  [
    { rawHeaders: ['Host', 'h', 'PRIVATE-TOKEN', 'n8ZIaUKkAdG7'] },
    { rawHeaders: ['Host', 'h', 'PRIVATE-TOKEN', '[redacted:1]'] },
  ],
  ['User: ann<br>\nPassword: Zx81kQp0<br>', 'User: ann<br>\nPassword: [redacted:1]<br>'],
])('%j becomes %j', (given, hidden) => {
  expect(prepared(given)).toEqual(hidden)
})

test.each(Object.keys(FORMATS))('a long secret in %s is hidden whole', (name) => {
  expect(prepared(FORMATS[name]('Zx71kQp0'.repeat(300)))).not.toContain('Zx71')
})

test.each(['correct horse battery staple', 'Correct Horse Battery', 'Blue Walrus 42!', 'JdinDg0 Cz64Br1'])(
  'the passphrase %j is hidden whole',
  (phrase) => {
    for (const name of ['.env', 'INI', 'YAML', 'a URL', 'a form', 'a connection string', 'JDBC'])
      expect(prepared(FORMATS[name](phrase)), name).not.toMatch(/horse|staple|Battery|Walrus|42!|Cz64/)
  },
)
