// Made-up secrets in the shapes and places where real ones turn up, and ordinary values that only look like them.
import { createHash } from 'node:crypto'

/** Each is `[name, secret, value]`, where the value holds the secret. The same seed gives the same ones. */
export function planted(seed) {
  let drawn = 0
  const random = (length, alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789') =>
    Array.from(
      createHash('shake256', { outputLength: length }).update(`${seed} ${drawn++}`).digest(),
      (byte) => alphabet[byte % alphabet.length],
    ).join('')
  const hex = (length) => random(length, '0123456789abcdef')
  const base64 = (text) => Buffer.from(text).toString('base64')
  const keys = {
    OpenAI: `sk-proj-${random(48)}`,
    Anthropic: `sk-ant-api03-${random(90)}`,
    DeepSeek: `sk-${hex(32)}`,
    Stripe: `sk_live_${random(24)}`,
    'Stripe webhook': `whsec_${random(32)}`,
    GitHub: `ghp_${random(36)}`,
    GitLab: `glpat-${random(20)}`,
    AWS: `AKIA${random(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')}`,
    Google: `AIza${random(35)}`,
    Slack: `xoxb-${random(12, '0123456789')}-${random(24)}`,
    'Hugging Face': `hf_${random(34)}`,
    Groq: `gsk_${random(52)}`,
    xAI: `xai-${random(80)}`,
    npm: `npm_${random(36)}`,
    JWT: `eyJhbGciOiJIUzI1NiJ9.eyJ${random(30)}.${random(43)}`,
  }
  const places = {
    '.env': (secret) => `HOST=db\nDB_PASSWORD=${secret}\nPORT=5432`,
    '.env with quotes': (secret) => `export SMTP_PASSWORD="${secret}"`,
    '.env with a token': (secret) => `GITHUB_TOKEN=${secret}\r\nCI=1`,
    YAML: (secret) => `db:\n  password: ${secret}\n  port: 1`,
    'YAML list': (secret) => `env:\n  - name: DB_PASSWORD\n    value: ${secret}\n`,
    INI: (secret) => `[default]\naws_secret_access_key = ${secret}`,
    XML: (secret) => `<server><password>${secret}</password></server>`,
    code: (secret) => `const client = new Client({ apiKey: '${secret}' })`,
    sentence: (secret) => `Your password is ${secret}.`,
    Markdown: (secret) => `- **Password:** ${secret}`,
    flag: (secret) => `mysqldump --password=${secret} shop`,
    curl: (secret) => `curl -u ann:${secret} https://api.example.test`,
    'curl header': (secret) => `curl -H "X-Vault-Token: ${secret}" https://api.example.test`,
    'connection URL': (secret) => `postgres://ann:${secret}@db.example.test/shop`,
    'connection string': (secret) => `Server=db;User Id=ann;Password=${secret};Encrypt=true`,
    'Azure connection string': (secret) => `AccountName=shop;AccountKey=${secret};EndpointSuffix=core`,
    query: (secret) => `https://api.example.test/v1?page=2&access_token=${secret}&a=1`,
    'HTTP header': (secret) => `GET /\nAuthorization: Bearer ${secret}\nAccept: */*`,
    cookie: (secret) => `Cookie: theme=dark; sid=${secret}`,
    field: (secret) => ({ user: { password: secret } }),
    'variable as a field': (secret) => ({ env: { GITHUB_TOKEN: secret } }),
    'header field': (secret) => ({ 'x-shop-token': secret }),
    'header pair': (secret) => [['x-api-key', secret]],
    'header as name and value': (secret) => ({ headers: [{ name: 'Authorization', value: `Bearer ${secret}` }] }),
    netrc: (secret) => `machine db.example.test login ann password ${secret}`,
    Dockerfile: (secret) => `ENV DB_PASSWORD ${secret}`,
    'YAML block': (secret) => `password: |\n  ${secret}\nport: 1`,
    mysql: (secret) => `mysql -u root -p${secret} shop`,
    sshpass: (secret) => `sshpass -p ${secret} ssh db`,
    SQL: (secret) => `CREATE USER ann IDENTIFIED BY '${secret}';`,
    Python: (secret) => `os.environ["SHOP_API_KEY"] = "${secret}"`,
    TypeScript: (secret) => `const apiKey: string = '${secret}'`,
    'XML attribute': (secret) => `<add key="Password" value="${secret}" />`,
    table: (secret) => `| Password | aB${secret} |`,
    'next line': (secret) => `Here is your API key:\n  \n  aB${secret}\n`,
    'name with a suffix': (secret) => `SECRET_KEY_BASE=${secret}`,
    confirmation: (secret) => ({ password_confirmation: secret }),
    arguments: (secret) => ({ args: ['serve', '--api-key', secret, '--port', '1'] }),
    'raw headers': (secret) => ['Host', 'a', 'X-Api-Key', secret + secret],
    'Telegram URL': (secret) => `https://bot.example.test/bot123456789:${secret.repeat(3)}/send`,
    'coloured key': (secret) => `\u001b[32mghp_${secret.repeat(3)}\u001b[0m`,
    'key in an encoded URL': (secret) => `q=a%3Dghp_${secret.repeat(3)}`,
    'default in code': (secret) => `const key = process.env.API_KEY || '${secret}'`,
    'aligned value': (secret) => `password                 = "${secret}"`,
    'XML with attributes': (secret) => `<wsse:Password Type="text">${secret}</wsse:Password>`,
    'named XML element': (secret) => `<string name="api_key">aB${secret}</string>`,
    'docker login': (secret) => `docker login -u ann -p ${secret}`,
    'setting by command': (secret) => `aws configure set aws_secret_access_key ${secret}`,
    'code marks': (secret) => `Set \`DB_PASSWORD\` to \`aB${secret}\`.`,
    'code fence': (secret) => `Your API key:\n\n\`\`\`\naB${secret}\n\`\`\``,
    'coloured field': (secret) => `{ password: \u001b[32m'${secret}'\u001b[39m }`,
    'name with a stage': (secret) => `API_KEY_PROD=${secret}`,
    'connection string of Go': (secret) => `ann:${secret}@tcp(db:3306)/shop`,
    'URL with escaped slashes': (secret) => `{"url":"postgres:\\/\\/ann:${secret}@db"}`,
    'key of an authentication': (secret) => ({ authentication: { type: 'api_key', key: secret + secret } }),
    'repeated in text': (secret) => ({ note: `Try ${secret} again`, password: secret }),
  }
  const [basic, body] = [base64(`ann:${random(10)}`), random(64)]
  const plain = [
    ...Object.entries(keys).map(([name, key]) => [name, key, `It is\n${key}, as asked`]),
    ...Object.entries(places).map(([name, place]) => {
      const secret = `${random(5)}7${random(6)}`
      return [name, secret, place(secret)]
    }),
    ['Basic', basic, `Send Basic ${basic} with it`],
    ['PEM', body, `-----BEGIN RSA PRIVATE KEY-----\n${random(64)}\n${body}\n-----END RSA PRIVATE KEY-----\nDone`],
  ]
  const inJson = ([name, secret, value]) => [`${name}, in JSON text`, secret, JSON.stringify({ result: value })]
  return [...plain, ...plain.map(inJson), ...plain.map(inJson).map(inJson)]
}

/** Pairs of values that mean different things. None may be hidden. */
export const ORDINARY = [
  [{ token: 'WETH-USDC' }, { token: 'WBTC-USDT' }],
  [{ token: `0x${'a1'.repeat(20)}` }, { token: `0x${'b2'.repeat(20)}` }],
  [{ errors: { password: 'must contain a digit' } }, { errors: { password: 'ok' } }],
  [{ errors: { password: 'zu kurz' } }, { errors: { password: 'ungültig' } }],
  [{ password: 'must contain a digit' }, { password: 'too_short' }],
  [{ password: '********' }, { password: '[redacted]' }],
  [{ apiKey: 'missing' }, { apiKey: 'sk-...a1b2' }],
  [{ nextPageToken: 'CiAKGjBpNDd2Nmp2' }, { nextPageToken: 'EgwIzZ3L5AUQ' }],
  [{ authorization: 'pre-approved' }, { authorization: 'not_required' }],
  [{ required: ['password', 'email'] }, { required: ['apiKey', 'region'] }],
  [{ password: 'min_length' }, { password: 'ERR_TOO_SHORT' }],
  [{ token: 'wstETH-WETH' }, { token: '1INCH-USDT' }],
  ['password: 8 characters minimum', 'Reset your password: https://shop.example.test/reset'],
  [{ cookie: 'theme=dark' }, { cookie: 'theme=light' }],
  [{ SORT_KEY: 'created_at', S3_KEY: 'reports/a1.csv' }, { cacheKey: 'a1b2c3d4e5' }],
  ['See /sk-telecommunications-profit-rises-2024', 'See /sk-hynix-semiconductors-q3-2025-results'],
  ['Enter your password: it is on the card', 'The password is incorrect'],
  ['password = os.environ["DB_PASSWORD"]', 'const password = req.body.password'],
  ['  password: string\n', 'DB_PASSWORD=your_password_here'],
  ['password: ${{ secrets.DB_PASSWORD }}', 'postgres://user:password@localhost/db'],
  ['Basic understanding helps', 'Bearer instruments-and-registered-bonds'],
  [{ apiKeys: 3, weakPasswords: 12 }, { lastChangedPassword: '2024-01-02' }],
  [{ password: '密码太短' }, { password: 'compromised' }],
  [{ privateKey: '/etc/ssl/a.pem' }, { password: 'https://shop.example.test/reset' }],
  [{ boardingPass: 'LH1234' }, { pass: '93.25%' }],
  ['Password: 12+ characters', 'Change your password to something longer'],
  ['password:\n  minLength8: true', '| Password | Description |'],
  [['X-Api-Key', 'Content-Type', 'X-B3-TraceId'], { args: ['--password', '--verbose', 'a'] }],
  ['find / -name mysql -print', 'mysql -u root -p shop'],
  [{ secret: 'prod/db-1' }, { secret: 'prod/db-2' }],
  [{ signingKey: 'RS256' }, { signingKey: 'HS256' }],
  ['signing_key: key-2024-01', 'JWT_SECRET=/run/secrets/jwt'],
  ['privateKey: process.env.S3_PRIVATE_KEY!,', 'password: form.password1'],
  ['Password: 8-64 characters', 'UPDATE users SET password=:password'],
  ['- `SLACK_BOT_TOKEN`: **Bot** token', '<string name="password">Passwort</string>'],
  ['--- PASS: TestLogin2 (0.00s)', 'Boarding pass: LH1234, auth: OAuth2.0'],
  ['| `password` | `Uint8Array` |', { passTest: 'case-17a' }],
  ['connect(password=password)', 'max_tokens: 1024, token: 12'],
]
