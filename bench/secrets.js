// Secrets, measured both ways by what a judge is shown: planted ones that are found, and ordinary text that is changed.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { planted } from '../test/secrets/planted.js'
import { number, project } from './support/project.js'

const SOURCE = `
  import { readFileSync, writeFileSync as write } from 'node:fs'
  import { fakeJudge } from 'expect-agent'
  test('shows', async () => {
    const shown = []
    // With an ignore, a script gets the output as a judge would.
    fakeJudge({ snapshot: false }).respondWithRubric((output) => (shown.push(output), 1))
    for (const value of JSON.parse(readFileSync('values.json', 'utf8')))
      await expect({ value }).toSatisfyRubric('Anything', { ignore: 'absent' })
    write('shown.json', JSON.stringify(shown.map(({ value }) => value)))
  }, 600_000)`

function ordinary(data) {
  const read = (name) => readFileSync(`${data}/${name}`, 'utf8').trim()
  const rows = (name) =>
    read(name)
      .split('\n')
      .map((line) => JSON.parse(line))
  const { cases, candidates } = JSON.parse(read('routing.json'))
  return {
    'tldr commands and descriptions': rows('tldr/commands.jsonl').flatMap((row) => [row.action, row.description]),
    'PAWS sentences': rows('pairs.jsonl').flatMap(({ a, b }) => [a, b]),
    'ToolE prompts and descriptions': [
      ...cases.map(({ prompt }) => prompt),
      ...candidates.map((tool) => tool.description),
    ],
    'nl2bash commands': read('nl2bash/all.cm').split('\n'),
  }
}

/** As a password manager makes them: 16 printable characters, without quotes, backslashes or spaces. */
function generated(count) {
  const signs = String.fromCharCode(...Array.from({ length: 94 }, (_, at) => 33 + at)).replace(/["'`\\]/g, '')
  const password = (at) => createHash('shake256', { outputLength: 16 }).update(`${at}`).digest()
  return Array.from({ length: count }, (_, at) =>
    Array.from(password(at), (byte) => signs[byte % signs.length]).join(''),
  )
}

const UNQUOTED = {
  '.env': (password) => `DB_PASSWORD=${password}\nPORT=1`,
  YAML: (password) => `db:\n  password: ${password}\n  port: 1`,
  'a sentence': (password) => `Log in with password: ${password} and go`,
  'a sentence with no colon': (password) => `Your new password is ${password}.`,
  'a table': (password) => `USER  PASSWORD\nann   ${password}\n`,
}

export default async function ({ root, data }) {
  const show = async (values) => {
    const app = project(root, 'vitest', { 'a.test.js': SOURCE, 'values.json': values })
    await app.run()
    return JSON.parse(readFileSync(`${app.dir}/shown.json`, 'utf8'))
  }
  const secrets = Array.from({ length: 20 }, (_, seed) => planted(100 + seed)).flat()
  const shown = await show(secrets.map(([, , value]) => value))
  const found = secrets.filter(([, secret], at) => !JSON.stringify(shown[at]).includes(secret)).length
  const rows = [
    {
      name: 'Planted secrets that are hidden',
      ours: `${number(found)} of ${number(secrets.length)}`,
      target: 'all',
      met: found === secrets.length,
    },
  ]
  const passwords = generated(10_000)
  for (const [name, place] of Object.entries(UNQUOTED)) {
    const texts = await show(passwords.map(place))
    const hidden = passwords.filter((password, at) => !texts[at].includes(password.slice(-5))).length
    rows.push({ name: `Generated passwords in ${name} that are hidden`, ours: `${number(hidden)} of 10,000` })
  }
  for (const [name, texts] of Object.entries(data ? ordinary(data) : {})) {
    const changed = (await show(texts)).filter((text, at) => text !== texts[at]).length
    rows.push({ name: `${name} that are changed`, ours: `${changed} of ${number(texts.length)}` })
  }
  return rows
}
